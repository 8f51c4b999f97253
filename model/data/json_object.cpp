#include "model/data/json_object.h"

#include "model/data/error.h"
#include "model/data/json.h"
#include "model/data/number.h"
#include "model/data/value_text.h"
#include "model/data/wording.h"

namespace rowcall {
namespace {

QString briefJson(const Value &value)
{
    return abridged(QString::fromUtf8(toJson(value)), 40);
}

/// `sentence` has %1 for the key and %2 for what was found.
Error wrongType(const QString &sentence, const QString &key, const Value &found)
{
    return Error(sentence.arg(key, briefJson(found)));
}

} // namespace

JsonObject::JsonObject(const Value &value)
{
    if (value.kind() != Kind::Struct || value.isNull())
        throw Error(Tr::tr("Expected a JSON object, not %1.").arg(briefJson(value)));
    for (const Value &part : value.parts())
        m_members.emplace_back(value.type().fields().at(qsizetype(m_members.size())).name, part);
}

QStringList JsonObject::keys() const
{
    QStringList keys;
    for (const auto &member : m_members)
        keys << member.first;
    return keys;
}

Value JsonObject::value(const QString &key) const
{
    const Value *found = findValue(m_members, key);
    return found ? *found : Value();
}

QString JsonObject::text(const QString &key, const QString &fallback) const
{
    const Value member = value(key);
    if (member.type().isNested())
        throw wrongType(Tr::tr("\"%1\" must be text, not %2."), key, member);
    return member.isNull() ? fallback : toText(member);
}

qint64 JsonObject::integer(const QString &key, qint64 fallback) const
{
    const Value member = value(key);
    if (member.isNull())
        return fallback;
    const std::optional<Value> number = parseExactNumber(toUtf8Text(member));
    const std::optional<Value> whole = number ? fitNumber(*number, Type(Kind::Integer, 64)) : std::nullopt;
    if (!whole)
        throw wrongType(Tr::tr("\"%1\" must be a whole number, not %2."), key, member);
    return qint64(whole->count());
}

QStringList JsonObject::texts(const QString &key) const
{
    const Value listed = value(key);
    if (listed.isNull())
        return {};
    QStringList texts;
    for (const Value &item : listed.kind() == Kind::List ? listed.parts() : Values{listed})
        texts << JsonObject(Value::record({{key, item}})).text(key);
    return texts;
}

void JsonObject::setTexts(const QString &key, const QStringList &texts)
{
    Values items;
    for (const QString &text : texts)
        items.push_back(Value::text(text));
    if (items.empty())
        remove(key);
    else
        set(key, Value::list(std::move(items)));
}

bool JsonObject::boolean(const QString &key) const
{
    const Value member = value(key);
    if (!member.isNull() && member.kind() != Kind::Boolean)
        throw wrongType(Tr::tr("\"%1\" must be true or false, not %2."), key, member);
    return !member.isNull() && member.count() != 0;
}

JsonObject JsonObject::object(const QString &key) const
{
    const Value member = value(key);
    if (member.isNull())
        return {};
    if (member.kind() != Kind::Struct)
        throw wrongType(Tr::tr("\"%1\" must be an object, not %2."), key, member);
    return JsonObject(member);
}

QList<JsonObject> JsonObject::objects(const QString &key) const
{
    const Value member = value(key);
    if (member.isNull())
        return {};
    const auto isObject = [](const Value &item) { return item.kind() == Kind::Struct; };
    if (member.kind() != Kind::List || !std::ranges::all_of(member.parts(), isObject))
        throw wrongType(Tr::tr("\"%1\" must be a list of objects, not %2."), key, member);
    QList<JsonObject> objects;
    for (const Value &item : member.parts())
        objects << JsonObject(item);
    return objects;
}

void JsonObject::set(const QString &key, Value value)
{
    const auto found = std::ranges::find(m_members, key, &NamedValues::value_type::first);
    if (found == m_members.end())
        m_members.emplace_back(key, std::move(value));
    else
        found->second = std::move(value);
}

void JsonObject::setUnlessDefault(const QString &key, Value value, const Value &fallback)
{
    if (value != fallback || contains(key))
        set(key, std::move(value));
}

void JsonObject::setObject(const QString &key, const JsonObject &object)
{
    if (object.isEmpty())
        remove(key);
    else
        set(key, object.toValue());
}

void JsonObject::setObjects(const QString &key, const QList<JsonObject> &objects)
{
    Values items;
    for (const JsonObject &object : objects)
        items.push_back(object.toValue());
    if (items.empty())
        remove(key);
    else
        set(key, Value::list(std::move(items)));
}

void JsonObject::remove(const QString &key)
{
    std::erase_if(m_members, [&key](const auto &member) { return member.first == key; });
}

} // namespace rowcall
