#include "model/data/varchar.h"

namespace rowcall {
namespace {

const Type &varcharType()
{
    static const Type type = Type::other("VARCHAR");
    return type;
}

} // namespace

Value asVarchar(const Value &value)
{
    return value.kind() == Kind::Text ? value.widened(varcharType()) : value;
}

bool isVarchar(const Value &value)
{
    return value.kind() == Kind::Other && value.type() == varcharType();
}

Value asPlainText(const Value &value)
{
    return isVarchar(value) ? value.widened(Type(Kind::Text)) : value;
}

} // namespace rowcall
