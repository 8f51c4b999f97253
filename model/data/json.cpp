#include "model/data/json.h"

#include "model/data/error.h"
#include "model/data/number.h"
#include "model/data/size_limits.h"
#include "model/data/value_text.h"

#include <QRegularExpression>
#include <QSet>

#include <nlohmann/json.hpp>

#include <cmath>

namespace rowcall {
namespace {

/// Builds a Value from the parser's events, which unlike its document carry each number's spelling.
class ValueBuilder final : public nlohmann::json::json_sax_t
{
public:
    Value result;

    bool null() override { return add(Value()); }
    bool boolean(bool value) override { return add(Value::boolean(value)); }
    bool number_integer(number_integer_t value) override { return add(Value::integer(value)); }
    bool number_unsigned(number_unsigned_t value) override { return add(Value::integer(value)); }
    bool binary(binary_t &) override { return false; }

    bool number_float(number_float_t value, const string_t &spelling) override
    {
        // The parser has put the C locale's decimal mark into the spelling.
        const QByteArray text = QByteArray::fromStdString(spelling).replace(',', '.');
        if (std::optional<Value> exact = parseExactNumber(text))
            return add(std::move(*exact));
        if (!text.toLower().contains('e'))
            throw Error(Tr::tr("The number %1 has more than 38 digits.").arg(QString::fromUtf8(text)));
        return add(Value::real(value));
    }

    bool string(string_t &text) override
    {
        return add(Value::fromBytes(Type(Kind::Text), QByteArray::fromStdString(text)));
    }

    bool start_object(std::size_t) override { return open(); }
    bool start_array(std::size_t) override { return open(); }

    bool key(string_t &name) override
    {
        m_open.back().keys << QString::fromStdString(name);
        return true;
    }

    bool end_object() override
    {
        Container object = close();
        NamedValues fields;
        QSet<QString> seen;
        for (Value &value : object.values) {
            const QString &name = object.keys.at(qsizetype(fields.size()));
            if (seen.contains(name))
                throw Error(Tr::tr("An object has the key \"%1\" twice.").arg(name));
            seen.insert(name);
            fields.emplace_back(name, std::move(value));
        }
        return add(Value::record(std::move(fields)));
    }

    bool end_array() override { return add(Value::list(close().values)); }

    bool parse_error(std::size_t, const std::string &, const nlohmann::json::exception &error) override
    {
        static const QRegularExpression prefix(R"(^\[[^]]*\] (parse error )?)");
        throw Error(
            Tr::tr("Not valid JSON %1.").arg(QString::fromUtf8(error.what()).remove(prefix).left(300)));
    }

private:
    struct Container
    {
        QStringList keys;
        Values values;
    };

    bool open()
    {
        if (m_open.size() >= limits::jsonDepth)
            throw Error(
                Tr::tr("The JSON is nested more than %Ln level(s) deep.", nullptr, limits::jsonDepth));
        m_open.emplace_back();
        return true;
    }

    Container close()
    {
        Container container = std::move(m_open.back());
        m_open.pop_back();
        return container;
    }

    bool add(Value value)
    {
        if (m_open.empty())
            result = std::move(value);
        else
            m_open.back().values.push_back(std::move(value));
        return true;
    }

    std::vector<Container> m_open;
};

void appendJsonString(QByteArray &json, const QByteArray &text)
{
    json += '"';
    for (const char byte : text) {
        if (byte == '"' || byte == '\\')
            json.append('\\').append(byte);
        else if (byte == '\n')
            json += "\\n";
        else if (quint8(byte) < ' ')
            json += "\\u00" + QByteArray(1, byte).toHex();
        else
            json += byte;
    }
    json += '"';
}

/// An `indent` of 0 writes one line.
void appendJsonAt(QByteArray &json, const Value &value, qsizetype indent, qsizetype depth)
{
    if (value.isNull()) {
        json += "null";
        return;
    }
    if (!value.type().isNested()) {
        const bool bare = value.kind() == Kind::Boolean || value.type().isExactNumber()
                          || (value.kind() == Kind::Real && std::isfinite(value.real()));
        if (bare)
            json += toUtf8Text(value);
        else
            appendJsonString(json, toUtf8Text(value));
        return;
    }

    const bool isStruct = value.kind() == Kind::Struct;
    const bool indented = indent > 0 && !value.parts().empty();
    json += isStruct ? '{' : '[';
    qsizetype index = 0;
    for (const Value &part : value.parts()) {
        if (index > 0)
            json += ',';
        if (indented)
            json.append('\n').append(indent * (depth + 1), ' ');
        if (isStruct) {
            appendJsonString(json, value.type().fields().at(index).name.toUtf8());
            json += indented ? ": " : ":";
        }
        appendJsonAt(json, part, indent, depth + 1);
        ++index;
    }
    if (indented)
        json.append('\n').append(indent * depth, ' ');
    json += isStruct ? '}' : ']';
}

} // namespace

Value parseJson(const QByteArray &json)
{
    ValueBuilder builder;
    nlohmann::json::sax_parse(json.begin(), json.end(), &builder);
    return builder.result;
}

void appendJson(QByteArray &json, const Value &value)
{
    appendJsonAt(json, value, 0, 0);
}

QByteArray toJson(const Value &value)
{
    QByteArray json;
    appendJson(json, value);
    return json;
}

QByteArray toIndentedJson(const Value &value, int indent)
{
    QByteArray json;
    appendJsonAt(json, value, indent, 0);
    return json + '\n';
}

} // namespace rowcall
