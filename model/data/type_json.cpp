#include "model/data/type_json.h"

namespace rowcall {

JsonObject fieldsToJson(const Fields &fields)
{
    QList<JsonObject> descriptions;
    for (const auto &[name, type] : fields) {
        JsonObject &description = descriptions.emplace_back(fieldsToJson(type.fields()));
        description.setText("name", name);
        description.set("kind", Value::integer(int(type.kind())));
        description.set("width", Value::integer(type.width()));
        description.set("scale", Value::integer(type.scale()));
    }
    JsonObject json;
    json.setObjects("fields", descriptions);
    return json;
}

Fields fieldsFromJson(const JsonObject &json)
{
    Fields fields;
    for (const JsonObject &description : json.objects("fields")) {
        const auto kind = Kind(description.integer("kind"));
        fields.append({description.text("name"), description.contains("fields")
                                                     ? Type(kind, fieldsFromJson(description))
                                                     : Type(kind, int(description.integer("width")),
                                                            int(description.integer("scale")))});
    }
    return fields;
}

} // namespace rowcall
