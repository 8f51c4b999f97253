#include "model/warehouse/local/shared_commit.h"

#include "model/sql/keywords.h"

#include <QJsonArray>
#include <QJsonObject>

namespace rowcall {
namespace {

bool dependsOnTransaction(const QJsonValue &plan)
{
    static const QSet<QString> functions =
        wordSet("age current_date current_localtime current_localtimestamp current_transaction_id currval "
                "get_current_time "
                "get_current_timestamp nextval now today transaction_timestamp txid_current");
    bool depends =
        plan["expression_class"] == "BOUND_FUNCTION" && functions.contains(plan["name"].toString());
    for (const QJsonValue item : plan.toArray())
        depends = depends || dependsOnTransaction(item);
    for (const QJsonValue member : plan.toObject())
        depends = depends || dependsOnTransaction(member);
    return depends;
}

} // namespace

bool canShareCommit(StatementRunner &runner, const Script &script, const QList<Bindings> &attempts)
{
    // A NULL argument can take a whole call out of the plan.
    const Bindings &sample = *std::ranges::min_element(attempts, {}, [](const Bindings &bindings) {
        return std::ranges::count_if(bindings, [](const auto &binding) { return binding.second.isNull(); });
    });
    try {
        return std::ranges::all_of(script.statements(), [&](const Statement &statement) {
            const QString sql = runner.bindMarkers(statement, sample, MarkerBinder::Literals).sql.text();
            const QJsonObject plan = runner.connection().serialize("json_serialize_plan", sql);
            return !plan["error"].toBool() && !dependsOnTransaction(plan);
        });
    } catch (const Error &) {
        // The sample fails by itself, with its own message.
        return false;
    }
}

} // namespace rowcall
