#include "model/warehouse/local/marker_context.h"

#include "model/data/number.h"
#include "model/data/temporal.h"
#include "model/data/value_text.h"
#include "model/sql/names.h"
#include "model/sql/rendered_sql.h"
#include "model/warehouse/duckdb/duck_connection.h"
#include "model/warehouse/duckdb/duck_writer.h"
#include "model/warehouse/local/planned_casts.h"

#include <QJsonObject>
#include <QRegularExpression>

namespace rowcall {
namespace {

/// How a probe spells a use.
enum class Form {
    Literal, ///< As DuckDB would take bound text: cast to whatever it meets.
    Null,
    Reading,
    StrictText,    ///< A VARCHAR, which binds only where text is acceptable.
    FinestReading, ///< With more digits than any column that could round it.
    Parameter,
};

using Forms = QMap<qsizetype, Form>;

/// The casts in a plan to types that can lose digits, counted by the type's name.
struct LossyCasts
{
    QMap<QString, int> all;
    QMap<QString, int> fromText;
};

LossyCasts lossyCastsIn(const QJsonObject &plan)
{
    LossyCasts casts;
    for (const PlannedCast &cast : castsIn(plan)) {
        if (!cast.isToExactNumber() && cast.target != "DATE")
            continue;
        ++casts.all[cast.target];
        if (cast.source == "VARCHAR")
            ++casts.fromText[cast.target];
    }
    return casts;
}

qsizetype countCastsToText(const QJsonObject &plan)
{
    return std::ranges::count_if(castsIn(plan), [](const PlannedCast &cast) {
        return cast.target == "VARCHAR" && cast.source != "VARCHAR";
    });
}

/// The markers that are ordered against each other alone, so that no column gives them a type.
QList<qsizetype> orderedTogether(const Statement &statement, qsizetype first)
{
    const auto at = [&](qsizetype offset) -> const Token & { return statement.at(first + offset); };
    if (at(-1).is("(") && (at(-2).is("greatest") || at(-2).is("least"))) {
        QList<qsizetype> arguments{first};
        while (statement.at(arguments.last() + 1).is(","))
            arguments << arguments.last() + 2;
        return statement.at(arguments.last() + 1).is(")") ? arguments : QList<qsizetype>();
    }
    if (at(1).is("<") || at(1).is(">"))
        return {first, first + (at(2).is("=") ? 3 : 2)};
    const qsizetype between = at(1).is("not") ? 2 : 1;
    if (at(between).is("between") && at(between + 2).is("and"))
        return {first, first + between + 1, first + between + 3};
    return {};
}

class Prober
{
public:
    Prober(duck::Connection &connection, Statement statement, const MarkerUses &uses)
        : m_connection(connection)
        , m_statement(std::move(statement))
        , m_uses(uses)
    {
    }

    MarkerContexts run()
    {
        Forms chosen = all(Form::StrictText);
        if (!binds(chosen)) {
            const std::optional<Forms> baseline = findBaseline();
            if (!baseline)
                return contextsForFailure();
            chosen = chooseEach(*baseline);
        }
        preferNumbersForOrdering(chosen);
        preferReadingsInUnions(chosen);
        MarkerContexts contexts{.reusable = binds(chosen)};
        for (const auto [token, form] : chosen.asKeyValueRange()) {
            if (form == Form::Reading)
                contexts.byToken[token].wantsReading = true;
            else if (contexts.reusable && m_uses[token].mayLoseDigits())
                contexts.byToken[token] = findHiddenCast(chosen, token);
        }
        return contexts;
    }

private:
    Forms all(Form form) const
    {
        Forms forms;
        for (auto use = m_uses.begin(); use != m_uses.end(); ++use) {
            if (use->reading)
                forms[use.key()] = form;
        }
        return forms;
    }

    static Forms with(Forms forms, qsizetype token, Form form)
    {
        forms[token] = form;
        return forms;
    }

    QString spell(const Forms &forms) const { return spell(forms, 0, m_statement.size()); }

    QString spell(const Forms &forms, qsizetype from, qsizetype to) const
    {
        const auto spellUse = [&](qsizetype index) -> QString {
            const qsizetype token = from + index;
            const MarkerUse use = m_uses[token];
            switch (forms.value(token, Form::Literal)) {
            case Form::Literal:
                return use.reading && use.value.isNull() ? "NULL" : duck::toSqlLiteral(use.value);
            case Form::Null:
                return "NULL";
            case Form::StrictText:
                return "CAST(" + duck::toSqlLiteral(use.value) + " AS VARCHAR)";
            case Form::FinestReading:
                if (use.reading->type().isNumber())
                    return "CAST(0.5 AS DECIMAL(19,18))";
                [[fallthrough]];
            case Form::Reading:
                return duck::toSqlLiteral(*use.reading);
            case Form::Parameter:
                return "$1";
            }
            Q_UNREACHABLE();
        };
        return RenderedSql(m_statement.slice(from, to), spellUse).text();
    }

    // Unlike preparing, this cannot abort the open transaction when it fails.
    QJsonObject plan(const Forms &forms)
    {
        const QString sql = spell(forms);
        if (!m_plans.contains(sql))
            m_plans[sql] = m_connection.serialize("json_serialize_plan", sql);
        return m_plans[sql];
    }

    // Some plans, such as a CSV scan's, bind but cannot be serialized.
    bool binds(const Forms &forms)
    {
        const QJsonObject answer = plan(forms);
        if (answer["error_type"] == "not implemented")
            return !answer["error_message"].toString().startsWith("Cannot combine types");
        return !answer["error"].toBool() || answer["error_type"] == "serialization";
    }

    /// A spelling of all uses that binds, so that one use at a time can be varied.
    std::optional<Forms> findBaseline()
    {
        for (const Form form : {Form::Literal, Form::Null, Form::Reading}) {
            if (binds(all(form)))
                return all(form);
        }
        return std::nullopt;
    }

    /// The statement fails whatever its values. Text under arithmetic must not hide the real cause.
    MarkerContexts contextsForFailure()
    {
        const auto errorOf = [this](Form form) { return plan(all(form))["error_message"].toString(); };
        MarkerContexts contexts;
        if (errorOf(Form::StrictText) != errorOf(Form::Null)
            && errorOf(Form::Reading) == errorOf(Form::Null)) {
            for (const qsizetype token : all(Form::Reading).keys())
                contexts.byToken[token].wantsReading = true;
        }
        return contexts;
    }

    Forms chooseEach(const Forms &baseline)
    {
        Forms chosen;
        QList<qsizetype> undecided;
        for (const qsizetype token : baseline.keys()) {
            const bool takesText = binds(with(baseline, token, Form::StrictText));
            const bool takesReading = !takesText && binds(with(baseline, token, Form::Reading));
            chosen[token] = takesReading ? Form::Reading : Form::StrictText;
            // An expression that GROUP BY repeats binds only when both of its copies change.
            if (!takesText && !takesReading)
                undecided << token;
        }
        if (!binds(chosen)) {
            for (const qsizetype token : std::as_const(undecided))
                chosen[token] = Form::Reading;
        }
        // Each of coalesce(:a, :b) + 1 passes as text beside a NULL or a literal, yet not both together.
        return binds(chosen) || !binds(all(Form::Reading)) ? chosen : all(Form::Reading);
    }

    /// As text, 9 would come after 10.
    void preferNumbersForOrdering(Forms &chosen)
    {
        const auto spellsNumber = [&](qsizetype token) {
            return chosen.contains(token) && m_uses[token].reading->type().isNumber();
        };
        for (const qsizetype first : chosen.keys()) {
            const QList<qsizetype> group = orderedTogether(m_statement, first);
            if (group.isEmpty() || !std::ranges::all_of(group, spellsNumber))
                continue;
            Forms asNumbers = chosen;
            for (const qsizetype token : group)
                asNumbers[token] = Form::Reading;
            if (binds(asNumbers))
                chosen = asNumbers;
        }
    }

    /// A UNION with text would turn the numbers or dates of its other side into text.
    void preferReadingsInUnions(Forms &chosen)
    {
        for (const qsizetype token : chosen.keys(Form::StrictText)) {
            const qsizetype before = countCastsToText(plan(chosen));
            const Forms asReading = with(chosen, token, Form::Reading);
            if (before > 0 && !plan(asReading)["error"].toBool()
                && countCastsToText(plan(asReading)) < before)
                chosen = asReading;
        }
    }

    Type typeNamed(const QString &name)
    {
        return m_connection.run("SELECT CAST(NULL AS " + name + ')').columns().first().type;
    }

    /// As in n = trim(:m), where the marker has to stay text.
    MarkerContext findCastOfDerivedText(const Forms &chosen, qsizetype token)
    {
        for (const PlannedCast &cast : castsIn(plan(chosen))) {
            const bool rounds =
                m_uses[token].reading->type().isNumber() ? cast.isToExactNumber() : cast.target == "DATE";
            if (cast.isImplicit && rounds && cast.textsInside.contains(toText(m_uses[token].value)))
                return {.forcedType = typeNamed(cast.target), .staysText = true};
        }
        return {};
    }

    /// Equality, assignment and LIMIT accept text, and then cast it.
    MarkerContext findHiddenCast(const Forms &chosen, qsizetype token)
    {
        if (plan(chosen)["error"].toBool())
            standInForFiles(chosen);
        const Forms asReading = with(chosen, token, Form::FinestReading);
        if (!binds(asReading))
            return findCastOfDerivedText(chosen, token);
        const LossyCasts before = lossyCastsIn(plan(chosen));
        const LossyCasts after = lossyCastsIn(plan(asReading));
        for (const auto [name, count] : before.fromText.asKeyValueRange()) {
            if (after.fromText.value(name) >= count)
                continue;
            // A comparison widens to take the number; an assignment casts it all the same.
            if (after.all.value(name) < before.all.value(name))
                return {.wantsReading = true};
            return {.forcedType = typeNamed(name)};
        }
        const MarkerContext declared = declaredContext(chosen, token);
        return declared.forcedType ? declared : findCastOfDerivedText(chosen, token);
    }

    /// Swaps each file scan for a row of NULLs with the same columns, so that the plan can be serialized.
    void standInForFiles(const Forms &chosen)
    {
        const Statement original = m_statement;
        for (qsizetype i = 1; i < m_statement.size(); ++i) {
            const Token &token = original.at(i);
            const Token &before = original.at(i - 1);
            const bool isCall = token.type == Token::Word
                                && token.text.startsWith("read_", Qt::CaseInsensitive)
                                && original.at(i + 1).is("(");
            const bool isPath = token.type == Token::String && (before.is("from") || before.is("join"))
                                && token.text.contains(QRegularExpression(R"(\.[[:alpha:]]\w*'$)"))
                                && !original.at(i - 2).is("distinct");
            if (!isCall && !isPath)
                continue;
            const qsizetype end = (isCall ? original.closing(i + 1) : i) + 1;
            QStringList columns;
            for (const Field &column :
                 m_connection.run("FROM " + spell(chosen, i, end) + " LIMIT 0").columns())
                columns << "CAST(NULL AS " + column.type.sqlName() + ") AS " + quoteName(column.name);
            // Emptied, not removed: uses are known by their token's index.
            for (qsizetype part = i; part < end; ++part)
                m_statement.tokens[part] = {.type = Token::Word};
            m_statement.tokens[i].text = "(SELECT " + columns.join(", ") + ')';
            i = end - 1;
        }
        if (!binds(chosen))
            m_statement = original;
    }

    /// For casts that the plan does not show.
    MarkerContext declaredContext(const Forms &chosen, qsizetype token)
    {
        try {
            const std::optional<Type> type =
                m_connection.parameterType(spell(with(chosen, token, Form::Parameter)));
            if (type && (type->isExactNumber() || type->kind() == Kind::Date))
                return {.forcedType = type};
        } catch (const duck::DuckError &error) {
            if (error.category() != "Binder")
                throw;
        }
        return {};
    }

    duck::Connection &m_connection;
    Statement m_statement;
    const MarkerUses &m_uses;
    QHash<QString, QJsonObject> m_plans;
};

} // namespace

bool MarkerUse::mayLoseDigits() const
{
    if (!reading || reading->isNull())
        return false;
    if (reading->type().isExactNumber())
        return !fitNumber(*reading, Type(Kind::Integer, 128));
    return reading->kind() == Kind::Real || !fitTemporal(*reading, Kind::Date);
}

MarkerContexts findMarkerContexts(duck::Connection &connection, const Statement &statement,
                                  const MarkerUses &uses)
{
    return Prober(connection, statement, uses).run();
}

} // namespace rowcall
