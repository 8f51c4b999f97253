#include "model/warehouse/local/query_batcher.h"

#include "model/data/varchar.h"

namespace rowcall {
namespace {

constexpr qsizetype minGroupSize = 4;

QString keyOf(const BoundStatement &bound)
{
    QString key = bound.sql.text();
    for (const auto &[name, value] : bound.parameters)
        key += '|' + value.type().sqlName() + (value.isNull() ? "?" : "");
    return key + bound.checkedMarkers.join(':');
}

/// The parameters for `bindings`, if it plainly binds as `model` did, which gave `parameters`. That is far
/// quicker than binding it.
std::optional<NamedValues> parametersLike(const Bindings &bindings, const Bindings &model,
                                          NamedValues parameters, const QStringList &checkedMarkers)
{
    for (size_t i = 0; i < bindings.size(); ++i) {
        const auto &[name, given] = bindings[i];
        if (given == model[i].second)
            continue;
        const auto parameter = std::ranges::find(parameters, name, &NamedValues::value_type::first);
        const Value value = asPlainText(given);
        const Value last = asPlainText(model[i].second);
        if (given.type() != model[i].second.type() || !isPlainValue(value) || !isPlainValue(last)
            || checkedMarkers.contains(name) || (parameter != parameters.end() && parameter->second != last))
            return std::nullopt;
        if (parameter != parameters.end())
            parameter->second = value;
    }
    return parameters;
}

/// Whether each parameter has the name of its marker.
bool namesItsParameters(const BoundStatement &bound)
{
    return std::ranges::all_of(bound.spellingByToken.keys(), [&bound](qsizetype token) {
        return bound.spellingByToken[token] == '$' + bound.statement.at(token).content()
               || bound.listTokens.contains(token);
    });
}

} // namespace

QueryBatcher::QueryBatcher(const duck::Database &database)
    : m_connection(database)
{
}

std::map<QString, QueryBatcher::Group> QueryBatcher::groupsOf(const Statement &statement,
                                                              const QList<Bindings> &attempts)
{
    std::map<QString, Group> groups;
    Group *model = nullptr;
    for (qsizetype index = 0; index < attempts.size(); ++index) {
        Group *group = model;
        std::optional<NamedValues> parameters =
            model ? parametersLike(attempts[index], attempts[model->members.last()], model->parameters.last(),
                                   model->sample.checkedMarkers)
                  : std::nullopt;
        try {
            if (!parameters) {
                const BoundStatement bound =
                    m_binder.bind(m_connection, statement, attempts[index], MarkerBinder::Parameters);
                parameters = bound.parameters;
                group = &groups.try_emplace(keyOf(bound), Group{bound}).first->second;
                model = namesItsParameters(bound) ? group : model;
            }
        } catch (const Error &) {
            // It fails by itself, with its own message.
            continue;
        }
        group->members << index;
        group->parameters << std::move(*parameters);
    }
    return groups;
}

std::optional<JoinedQuery> QueryBatcher::queryFor(const Statement &statement, QString key, const Group &group,
                                                  const Bindings &first)
{
    QList<qsizetype> varying;
    const NamedValues &sample = group.sample.parameters;
    for (size_t i = 0; i < sample.size(); ++i) {
        if (std::ranges::any_of(group.parameters, [&](const NamedValues &other) {
                return other[i].second != sample[i].second;
            })) {
            varying << qsizetype(i);
            key += '|' + sample[i].first;
        }
    }
    try {
        if (!m_queries.contains(key)) {
            const QString withLiterals =
                m_binder.bind(m_connection, statement, first, MarkerBinder::Literals).sql.text();
            m_queries.insert(key, JoinedQuery::build(m_connection, group.sample, withLiterals, varying));
        }
    } catch (const Error &) {
        // The sample itself fails, which says nothing about the next group.
        return std::nullopt;
    }
    return m_queries.value(key);
}

QList<Batch<SqlResult>> QueryBatcher::plan(const Statement &statement, const QList<Bindings> &attempts,
                                           const std::stop_token &stop)
{
    const duck::InterruptScope interruptible(m_connection, stop);
    QList<Batch<SqlResult>> batches;
    for (const auto &[key, group] : groupsOf(statement, attempts)) {
        const std::optional<JoinedQuery> query =
            group.members.size() < minGroupSize
                ? std::nullopt
                : queryFor(statement, key, group, attempts[group.members.first()]);
        if (!query)
            continue;
        batches.append(
            {group.members, [this, query, inputs = group.parameters](const std::stop_token &runStop) {
                 const duck::InterruptScope running(m_connection, runStop);
                 return query->run(m_connection, inputs);
             }});
    }
    return batches;
}

} // namespace rowcall
