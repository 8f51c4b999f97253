#include "model/job/literal_inputs.h"

#include "model/data/error.h"
#include "model/data/json.h"
#include "model/data/value_text.h"
#include "model/job/loop_inputs.h"

namespace rowcall {

std::optional<LiteralInputs> LiteralInputs::fromJson(const QString &json)
{
    try {
        const RowSet rows = LoopInputs::fromList(parseJson(json.toUtf8())).rows();
        LiteralInputs inputs{namesOf(rows.columns())};
        for (qsizetype row = 0; row < rows.rowCount(); ++row)
            inputs.rows << rows.row(row);
        return inputs;
    } catch (const Error &) {
        return std::nullopt;
    }
}

QString LiteralInputs::toJson() const
{
    Values items;
    for (const Values &row : rows) {
        NamedValues fields;
        for (const Value &cell : row)
            fields.emplace_back(columns[qsizetype(fields.size())], cell);
        items.push_back(columns.first().isEmpty() ? row.front() : Value::record(std::move(fields)));
    }
    return toText(Value::list(std::move(items)));
}

Value LiteralInputs::valueOfTyped(const QString &text)
{
    if (text.startsWith('\''))
        return Value::text(text.sliced(1));
    try {
        // Only what reads back as typed: 1e3 and 007 are more likely codes than numbers.
        Value value = parseJson(text.toUtf8());
        if (value.kind() != Kind::Text && rowcall::toJson(value) == text.toUtf8())
            return value;
    } catch (const Error &) { // NOLINT(bugprone-empty-catch): it is text, then.
    }
    return Value::text(text);
}

QString LiteralInputs::typedTextOf(const Value &value)
{
    if (value.kind() != Kind::Text || value.isNull())
        return QString::fromUtf8(rowcall::toJson(value));
    const QString text = toText(value);
    return valueOfTyped(text) == value ? text : '\'' + text;
}

} // namespace rowcall
