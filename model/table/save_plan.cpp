#include "model/table/save_plan.h"

namespace rowcall {
namespace {

QString readableLiteral(const Value &value)
{
    if (value.isNull() || value.kind() == Kind::Boolean || value.type().isExactNumber())
        return toText(value);
    if (!value.type().isNested())
        return quoteString(toText(value));
    QStringList parts;
    for (const Value &part : value.parts()) {
        const bool isStruct = value.kind() == Kind::Struct;
        parts << (isStruct ? quoteString(value.type().fields().at(parts.size()).name) + ": " : QString())
                     + readableLiteral(part);
    }
    return value.kind() == Kind::Struct ? '{' + parts.join(", ") + '}' : '[' + parts.join(", ") + ']';
}

} // namespace

Value cellValue(const EditedColumn &column, const CellText &text)
{
    try {
        return text ? parseValue(*text, column.type) : Value::null(column.type);
    } catch (const Error &error) {
        error.raiseWithin(Tr::tr("Column %1").arg(column.name));
    }
}

QString describeSave(const QList<SaveStep> &steps)
{
    QString script = "BEGIN;\n\n";
    for (const SaveStep &step : steps) {
        for (const Token &token : tokenize(step.sql))
            script += token.type == Token::Marker
                          ? readableLiteral(*findValue(step.bindings, token.content()))
                          : token.text;
        script += ";\n\n";
    }
    return script + "COMMIT;\n";
}

} // namespace rowcall
