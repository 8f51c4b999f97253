#include "views/runs/result_looks.h"

#include "model/data/wording.h"
#include "views/theme/theme.h"

namespace rowcall {

namespace {

QVariant changeData(Comparison::Change change, int role)
{
    const Tone tone = std::array{Tone::Warning, Tone::Success, Tone::Danger}.at(change);
    switch (role) {
    case Qt::DisplayRole:
        return std::array{Tr::tr("Changed"), Tr::tr("Added"), Tr::tr("Removed")}.at(change);
    case Qt::DecorationRole:
        return theme::icon(std::array{"pencil", "plus", "minus"}.at(change), tone);
    case Qt::ForegroundRole:
        return theme::color(tone);
    default:
        return {};
    }
}

} // namespace

RowsLook lookOf(const CombinedResult &result)
{
    const auto cell = [result](int row, int column, int role) -> std::optional<QVariant> {
        const State state = result.origins.at(row).state;
        if (state != State::Success && role == Qt::BackgroundRole)
            return theme::color(isFailure(state) ? Tone::DangerFill : Tone::Sunken);
        if (column == result.statusColumn)
            return GridModel::stateData(state, role);
        const bool isError = result.statusColumn >= 0 && column > result.statusColumn;
        const bool isGap = state != State::Success && column >= result.inputColumns;
        if ((isGap || isError) && result.rows.cell(row, column).isNull())
            return QVariant();
        return std::nullopt;
    };
    const auto header = [result](int column, int role) -> std::optional<QVariant> {
        if (role == GridModel::StartsGroupRole)
            return column == result.inputColumns || column == result.statusColumn;
        return std::nullopt;
    };
    return {cell, header};
}

RowSet labelledRows(const Comparison &comparison)
{
    if (comparison.changes.isEmpty())
        return {};
    const Fields &columns = comparison.rows.columns();
    RowSet rows(Fields{{uniqueName(Tr::tr("Change"), namesOf(columns)), Type(Kind::Text)}} + columns);
    for (qsizetype row = 0; row < comparison.rows.rowCount(); ++row) {
        Values cells = comparison.rows.row(row);
        cells.insert(cells.begin(),
                     Value::text(changeData(comparison.changes.at(row), Qt::DisplayRole).toString()));
        rows.append(cells);
    }
    return rows;
}

RowsLook lookOf(const Comparison &comparison)
{
    const auto cell = [comparison](int row, int shownColumn, int role) -> std::optional<QVariant> {
        const Comparison::Change change = comparison.changes.at(row);
        const int column = shownColumn - 1;
        if (column < 0)
            return changeData(change, role);
        if (column < comparison.keyCount)
            return std::nullopt;
        const bool isBefore = (column - comparison.keyCount) % 2 == 0;
        if (change == (isBefore ? Comparison::Added : Comparison::Removed))
            return QVariant();
        if (role == Qt::BackgroundRole && change == Comparison::Changed
            && toCellText(comparison.rows.cell(row, column))
                   != toCellText(comparison.rows.cell(row, column + (isBefore ? 1 : -1))))
            return theme::color(Tone::WarningFill);
        return std::nullopt;
    };
    const auto header = [keyCount = comparison.keyCount](int column, int role) -> std::optional<QVariant> {
        if (role == GridModel::StartsGroupRole)
            return column > keyCount && (column - keyCount) % 2 == 1;
        if (role == GridModel::StaysNarrowRole)
            return column == 0;
        return std::nullopt;
    };
    return {cell, header};
}

} // namespace rowcall
