#include "views/inspector/literal_inputs_model.h"

#include "model/data/error.h"

namespace rowcall {

void LiteralInputsModel::setInputs(const LiteralInputs &inputs)
{
    // The JSON of an empty list cannot say what its columns are.
    if (inputs.rows.isEmpty() && m_inputs.rows.isEmpty() && inputs.columns.first().isEmpty())
        return;
    if (inputs.columns != m_inputs.columns) {
        beginResetModel();
        m_inputs = inputs;
        endResetModel();
        return;
    }
    resizeRows(int(inputs.rows.size()) + 1, [&] { m_inputs = inputs; });
    announceAllChanged();
}

void LiteralInputsModel::publish(const LiteralInputs &inputs)
{
    setInputs(inputs);
    emit edited(inputs.toJson());
}

void LiteralInputsModel::write(const QModelIndex &corner, const QList<TextRow> &texts)
{
    LiteralInputs inputs = m_inputs;
    for (qsizetype row = corner.row(); const TextRow &cells : texts) {
        if (corner.column() + cells.size() > inputs.columns.size()) {
            emit failed(Tr::tr("Nothing was pasted: the clipboard has %Ln column(s). Add more columns first.",
                               nullptr, cells.size()));
            return;
        }
        if (row == inputs.rows.size())
            inputs.rows.emplace_back(inputs.columns.size());
        for (size_t column = corner.column(); const CellText &text : cells)
            inputs.rows[row][column++] = text ? LiteralInputs::valueOfTyped(*text) : Value();
        ++row;
    }
    publish(inputs);
}

void LiteralInputsModel::removeInputs(const QList<int> &rows)
{
    LiteralInputs inputs{m_inputs.columns};
    for (int row = 0; row < m_inputs.rows.size(); ++row) {
        if (!std::ranges::binary_search(rows, row))
            inputs.rows << m_inputs.rows[row];
    }
    publish(inputs);
}

void LiteralInputsModel::addColumn(const QString &name)
{
    renameColumn(m_inputs.columns.first().isEmpty() ? 0 : columnCount(), name);
}

void LiteralInputsModel::renameColumn(int column, const QString &name)
{
    if (name.isEmpty() || (m_inputs.columns.contains(name) && m_inputs.columns.indexOf(name) != column))
        throw Error(tr("Each column needs a name of its own."));
    LiteralInputs inputs = m_inputs;
    inputs.columns.resize(std::max(columnCount(), column + 1));
    inputs.columns[column] = name;
    for (Values &row : inputs.rows)
        row.resize(inputs.columns.size());
    publish(inputs);
}

void LiteralInputsModel::dropColumn(int column)
{
    LiteralInputs inputs = m_inputs;
    // Without its name, the last column is a plain list again.
    if (inputs.columns.size() == 1) {
        inputs.columns.first().clear();
        beginResetModel();
        m_inputs = inputs;
        endResetModel();
    } else {
        inputs.columns.removeAt(column);
        for (Values &row : inputs.rows)
            row.erase(row.begin() + column);
    }
    publish(inputs);
}

QVariant LiteralInputsModel::data(const QModelIndex &index, int role) const
{
    if (!index.isValid())
        return {};
    if (index.row() == m_inputs.rows.size())
        return index.column() == 0 ? hintData(tr("Type or paste here"), role) : QVariant();
    const Value &value = m_inputs.rows[index.row()][index.column()];
    return role == Qt::EditRole ? LiteralInputs::typedTextOf(value) : cellData(value, role);
}

QVariant LiteralInputsModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    return orientation == Qt::Horizontal ? fieldData({m_inputs.columns.value(section)}, role) : QVariant();
}

Qt::ItemFlags LiteralInputsModel::flags(const QModelIndex &index) const
{
    return GridModel::flags(index).setFlag(Qt::ItemIsEditable, index.isValid());
}

bool LiteralInputsModel::setData(const QModelIndex &index, const QVariant &value, int role)
{
    if (role != Qt::EditRole || !index.isValid())
        return false;
    write(index, {{value.toString()}});
    return true;
}

} // namespace rowcall
