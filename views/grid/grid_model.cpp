#include "views/grid/grid_model.h"

#include "model/data/wording.h"
#include "model/table/local_text.h"
#include "views/support/widgets.h"

namespace rowcall {
namespace {

constexpr qsizetype maxShownLength = 300;
constexpr qsizetype lengthWithToolTip = 24;

QVariant alignmentOf(const Type &type)
{
    return int(Qt::AlignVCenter | (type.isNumber() ? Qt::AlignRight : Qt::AlignLeft));
}

} // namespace

Fields GridModel::fields() const
{
    Fields fields;
    for (int column = 0; column < columnCount(); ++column)
        fields.append({headerData(column, Qt::Horizontal).toString(), Type(Kind::Text)});
    return fields;
}

void GridModel::fetchRows(const QList<int> &rows, const RowsHandler &handler)
{
    QList<TextRow> texts;
    for (const int row : rows) {
        TextRow &cells = texts.emplace_back();
        for (int column = 0; column < columnCount(); ++column) {
            const QVariant exact = index(row, column).data(Qt::EditRole);
            cells << (exact.isValid() ? exact : index(row, column).data()).toString();
        }
    }
    handler(texts);
}

Qt::ItemFlags GridModel::flags(const QModelIndex &index) const
{
    return index.isValid() ? Qt::ItemIsEnabled | Qt::ItemIsSelectable | Qt::ItemNeverHasChildren
                           : Qt::NoItemFlags;
}

QVariant GridModel::cellData(const CellText &text, const Type &type, int role)
{
    switch (role) {
    case Qt::DisplayRole:
        return text ? abridged(toLocalText(text->left(maxShownLength + 1), type, QLocale()), maxShownLength)
                    : "NULL";
    case Qt::EditRole:
        return text ? toLocalText(*text, type, QLocale()) : QString();
    case Qt::ToolTipRole:
        return text && text->size() > lengthWithToolTip ? plainToolTip(*text) : QVariant();
    case Qt::TextAlignmentRole:
        return alignmentOf(type);
    case Qt::ForegroundRole:
        return text ? QVariant() : theme::color(Tone::Muted);
    case Qt::FontRole: {
        QFont italic = theme::font();
        italic.setItalic(true);
        return text ? QVariant() : italic;
    }
    default:
        return {};
    }
}

QVariant GridModel::cellData(const Value &value, int role)
{
    return cellData(toCellText(value), value.type(), role);
}

QVariant GridModel::fieldData(const Field &field, int role)
{
    switch (role) {
    case Qt::DisplayRole:
        return field.name.isEmpty() ? tr("input") : abridged(field.name, maxShownLength);
    case Qt::ToolTipRole:
        return plainToolTip(field.name + ' ' + field.type.label());
    case Qt::TextAlignmentRole:
        return alignmentOf(field.type);
    default:
        return {};
    }
}

void GridModel::setKeyColumns(const QStringList &names, bool isProposed)
{
    if (m_keyColumns == names && m_isKeyProposed == isProposed)
        return;
    m_keyColumns = names;
    m_isKeyProposed = isProposed;
    if (columnCount() > 0) {
        emit headerDataChanged(Qt::Horizontal, 0, columnCount() - 1);
        emit keyColumnsChanged();
    }
}

QVariant GridModel::columnData(const Field &field, int role) const
{
    const bool isKey = m_keyColumns.contains(field.name, Qt::CaseInsensitive);
    if (role == KeyRole)
        return int(!isKey ? NoKey : m_isKeyProposed ? ProposedKey : ChosenKey);
    if (role != Qt::ToolTipRole || !isKey)
        return fieldData(field, role);
    return plainToolTip(field.name + ' ' + field.type.label() + '\n'
                        + (m_isKeyProposed ? tr("Proposed as the key. Choose it in the For each's form.")
                                           : tr("The key identifies a row from run to run.")));
}

QIcon GridModel::sortMark(Qt::SortOrder order)
{
    return theme::icon(order == Qt::AscendingOrder ? "arrow-up" : "arrow-down", Tone::Accent);
}

QVariant GridModel::stateData(State state, int role)
{
    switch (role) {
    case Qt::DisplayRole:
        return stateLabel(state);
    case Qt::DecorationRole:
        return theme::iconOf(state);
    case Qt::ForegroundRole:
        return theme::color(theme::toneOf(state));
    default:
        return {};
    }
}

QVariant GridModel::hintData(const QString &text, int role)
{
    return role == Qt::DisplayRole      ? text
           : role == Qt::ForegroundRole ? theme::color(Tone::Muted)
                                        : QVariant();
}

void GridModel::announceAllChanged()
{
    if (rowCount() > 0 && columnCount() > 0)
        emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
}

void GridModel::resizeRows(int newCount, const std::function<void()> &apply)
{
    const int oldCount = rowCount();
    if (newCount < oldCount)
        beginRemoveRows({}, newCount, oldCount - 1);
    m_rowLimit = std::min(oldCount, newCount);
    if (newCount < oldCount)
        endRemoveRows();
    apply();
    if (newCount > oldCount)
        beginInsertRows({}, oldCount, newCount - 1);
    m_rowLimit = std::numeric_limits<int>::max();
    if (newCount > oldCount)
        endInsertRows();
}

int GridModel::rowCount(const QModelIndex &parent) const
{
    return parent.isValid() ? 0 : std::min(availableRows(), m_rowLimit);
}

} // namespace rowcall
