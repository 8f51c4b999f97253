#include "model/history/column_union.h"

#include "model/data/number.h"
#include "model/data/value_text.h"

#include <QHash>

namespace rowcall {
namespace {

struct PartColumn
{
    const RowSet *rows;
    qsizetype index;

    const Type &type() const { return rows->columns().at(index).type; }

    template <typename Test>
    bool hasValue(Test test) const
    {
        for (qsizetype row = 0; row < rows->rowCount(); ++row) {
            if (const Value cell = rows->cell(row, index); !cell.isNull() && test(cell))
                return true;
        }
        return false;
    }
};

bool fitsDouble(const PartColumn &column)
{
    const auto isTooLong = [](const Value &number) {
        return !hasAtMostDigits(number, std::numeric_limits<double>::digits10);
    };
    return column.type().kind() == Kind::Real
           || (column.type().isExactNumber() && !column.hasValue(isTooLong));
}

Type typeForAll(const QList<PartColumn> &columns)
{
    QList<PartColumn> deciding = columns;
    deciding.removeIf(
        [](const PartColumn &column) { return !column.hasValue([](const Value &) { return true; }); });
    Type type;
    for (const PartColumn &column : deciding.isEmpty() ? columns : deciding)
        type = typeForBoth(type, column.type());
    // pandas turns whole numbers into floats as soon as one is missing.
    const bool areNumbers =
        type.kind() == Kind::Text && !deciding.isEmpty() && std::ranges::all_of(deciding, fitsDouble);
    return areNumbers ? Type(Kind::Real, 64) : type;
}

} // namespace

Fields unionOfColumns(const QList<RowSet> &parts)
{
    Fields fields;
    QHash<QString, QList<PartColumn>> byName;
    for (const RowSet &part : parts) {
        for (qsizetype index = 0; const Field &column : part.columns()) {
            if (!byName.contains(column.name))
                fields << column;
            byName[column.name].append({&part, index++});
        }
    }
    for (Field &field : fields)
        field.type = typeForAll(byName.value(field.name));
    return fields;
}

Value inUnionType(const Value &value, const Type &type)
{
    const bool becomesReal = !value.isNull() && type.kind() == Kind::Real && value.type().isExactNumber();
    return becomesReal ? parseValue(toText(value), type) : converted(value, type);
}

} // namespace rowcall
