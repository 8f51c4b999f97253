#include "model/history/attempt_extras.h"

#include "model/data/json.h"
#include "model/data/json_object.h"

namespace rowcall {

QByteArray extrasToJson(const Attempt &attempt)
{
    const QList<StoredDisplay> &displays = attempt.displays;
    const bool isUsual = displays.isEmpty()
                         || (displays.size() == 1 && displays[0].png.isEmpty()
                             && displays[0].logPosition == attempt.log.size());
    if (isUsual && attempt.values.empty() && attempt.childRunId == 0 && attempt.transaction.isEmpty()
        && attempt.appendedTable.isEmpty())
        return {};

    QList<JsonObject> list;
    for (const StoredDisplay &display : displays) {
        JsonObject &json = list.emplace_back();
        json.set("at", Value::integer(display.logPosition));
        json.set("id", Value::integer(display.rows.id));
        json.set("shape", Value::integer(display.rows.shape));
        json.set("count", Value::integer(display.rows.count));
        json.set("png", Value::fromBytes(Type(Kind::Text), display.png.toBase64()));
    }
    JsonObject extras;
    extras.setObjects("displays", list);
    extras.set("values", Value::record(attempt.values));
    extras.set("child_run", Value::integer(attempt.childRunId));
    extras.setText("transaction", attempt.transaction);
    extras.setText("appended_table", attempt.appendedTable);
    return toJson(extras.toValue());
}

void readExtras(const QByteArray &json, Attempt &attempt)
{
    if (json.isEmpty()) {
        if (attempt.output.id != 0)
            attempt.displays = {{attempt.log.size(), attempt.output}};
        return;
    }
    const JsonObject extras(parseJson(json));
    for (const JsonObject &display : extras.objects("displays")) {
        attempt.displays.append({display.integer("at"),
                                 {display.integer("id"), display.integer("shape"), display.integer("count")},
                                 QByteArray::fromBase64(display.value("png").bytes())});
    }
    attempt.values = extras.object("values").members();
    attempt.childRunId = extras.integer("child_run");
    attempt.transaction = extras.text("transaction");
    attempt.appendedTable = extras.text("appended_table");
}

} // namespace rowcall
