#include "model/databricks/yaml.h"

#include "model/data/json_object.h"
#include "model/data/number.h"
#include "model/data/size_limits.h"
#include "model/data/value_text.h"
#include "model/data/wording.h"

#include <QRegularExpression>
#include <QSet>

#include <yaml-cpp/yaml.h>

namespace rowcall {
namespace {

class YamlReader
{
public:
    Value read(const YAML::Node &node, int depth = 0)
    {
        // Aliases let a few lines stand for any amount, or for themselves.
        m_size += nodeCost + (node.IsScalar() ? qint64(node.Scalar().size()) : 0);
        if (m_size > limits::fileBytes)
            throw Error(Tr::tr(
                "With its aliases written out, the YAML has more than %Ln byte(s), which is the limit.",
                nullptr, limits::fileBytes));
        if (depth > limits::jsonDepth)
            throw Error(
                Tr::tr("The YAML is nested more than %Ln level(s) deep.", nullptr, limits::jsonDepth));
        if (node.IsScalar())
            return readScalar(node);
        if (node.IsMap())
            return readMap(node, depth + 1);
        Values items;
        for (const YAML::Node &item : node)
            items.push_back(read(item, depth + 1));
        return node.IsSequence() ? Value::list(std::move(items)) : Value();
    }

private:
    static constexpr qint64 nodeCost = 100;

    static Value readScalar(const YAML::Node &node)
    {
        const QString text = QString::fromStdString(node.Scalar());
        const bool isPlain = node.Tag() == "?";
        if (isPlain && QStringList{"true", "True", "TRUE", "false", "False", "FALSE"}.contains(text))
            return Value::boolean(text.size() == 4);
        const std::optional<Value> number = isPlain ? parseExactNumber(text.toUtf8()) : std::nullopt;
        return number && toText(*number) == text ? *number : Value::text(text);
    }

    Value readMap(const YAML::Node &node, int depth)
    {
        NamedValues members;
        QSet<QString> keys;
        Values merged;
        for (const auto &member : node) {
            const QString key = QString::fromStdString(member.first.Scalar());
            const Value value = read(member.second, depth);
            if (key == "<<" && member.first.Tag() != "!") {
                const Values sources = value.kind() == Kind::List ? value.parts() : Values{value};
                merged.insert(merged.end(), sources.begin(), sources.end());
                continue;
            }
            if (keys.contains(key))
                throw Error(Tr::tr("Line %1: The key \"%2\" is there twice.")
                                .arg(QString::number(member.first.Mark().line + 1), key));
            keys.insert(key);
            members.emplace_back(key, value);
        }
        // A map's own keys win, and then the source that is named first.
        for (const Value &source : merged) {
            for (const JsonObject inherited(source); const auto &member : inherited.members()) {
                if (!keys.contains(member.first))
                    members.push_back(member);
                keys.insert(member.first);
            }
        }
        return Value::record(std::move(members));
    }

    qint64 m_size = 0;
};

void emitText(YAML::Emitter &out, const QString &text)
{
    static const QRegularExpression plain(R"(\A(?!(y|n|yes|no|on|off|true|false|null)\z)[a-z_][\w./-]*\z)",
                                          QRegularExpression::CaseInsensitiveOption);
    if (!plain.match(text).hasMatch())
        out << YAML::DoubleQuoted;
    out << text.toStdString();
}

void emitValue(YAML::Emitter &out, const Value &value)
{
    if (value.isNull()) {
        out << YAML::Null;
    } else if (value.kind() == Kind::Text) {
        emitText(out, toText(value));
    } else if (!value.type().isNested()) {
        out << toText(value).toStdString();
    } else {
        const bool isMap = value.kind() == Kind::Struct;
        out << (value.parts().empty() ? YAML::Flow : YAML::Block)
            << (isMap ? YAML::BeginMap : YAML::BeginSeq);
        for (qsizetype index = 0; const Value &part : value.parts()) {
            if (isMap)
                emitText(out, value.type().fields().at(index++).name);
            emitValue(out, part);
        }
        out << (isMap ? YAML::EndMap : YAML::EndSeq);
    }
}

} // namespace

Value parseYaml(const QString &text)
{
    // YAML::LoadAll would count the documents, but after a stray comma it never returns.
    static const QRegularExpression content(R"(^(?!---|%) *[^#\s])", QRegularExpression::MultilineOption);
    const qsizetype secondStart = text.indexOf("\n---", std::max<qsizetype>(text.indexOf(content), 0));
    if (secondStart >= 0 && text.indexOf(content, secondStart) >= 0)
        throw Error(Tr::tr("The file holds several YAML documents, and a bundle's files hold one each."));
    try {
        return YamlReader().read(YAML::Load(text.toStdString()));
    } catch (const YAML::Exception &error) {
        throw Error(Tr::tr("Not valid YAML at line %1: %2.")
                        .arg(QString::number(error.mark.line + 1), QString::fromStdString(error.msg)));
    }
}

QString toYaml(const Value &value)
{
    YAML::Emitter out;
    emitValue(out, value);
    return QString::fromUtf8(out.c_str()) + '\n';
}

} // namespace rowcall
