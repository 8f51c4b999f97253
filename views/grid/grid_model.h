#pragma once

#include "model/data/value_text.h"
#include "model/history/state.h"
#include "model/table/row_stream.h"

#include <QAbstractTableModel>
#include <QIcon>

namespace rowcall {

/// What a GridView shows. Beyond an item model, it can hand over rows that it has not loaded.
class GridModel : public QAbstractTableModel
{
    Q_OBJECT

public:
    enum Role {
        TypeLabelRole = Qt::UserRole, ///< In a header: the small word after the name.
        StartsGroupRole,              ///< In a header: a line is drawn in front of the column.
        StaysNarrowRole,              ///< In a header: the column takes none of the spare room.
        SampleRole,                   ///< In a header: a text that the column has to have room for.
        KeyRole,                      ///< In a header: a KeyMark.
    };

    enum KeyMark { NoKey, ProposedKey, ChosenKey };

    using RowsHandler = std::function<void(const QList<TextRow> &)>;

    using StreamHandler = std::function<void(const RowStream &)>;

    using QAbstractTableModel::QAbstractTableModel;

    /// The columns that fetchRows() gives, from the first on. By default, all as text.
    virtual Fields fields() const;
    /// Calls `handler`, at once or later. By default with what the cells show.
    virtual void fetchRows(const QList<int> &rows, const RowsHandler &handler);
    /// Calls `handler`, at once or later, with all rows to export, or emits failed(). By default there are
    /// none.
    virtual void withStream(const StreamHandler & /*handler*/) {}

    /// Marks the columns that identify a row.
    void setKeyColumns(const QStringList &names, bool isProposed = false);

    int rowCount(const QModelIndex &parent = {}) const final;
    Qt::ItemFlags flags(const QModelIndex &index) const override;

    /// How every grid shows a value, a column's header and a state.
    static QVariant cellData(const CellText &text, const Type &type, int role);
    static QVariant cellData(const Value &value, int role);
    static QVariant fieldData(const Field &field, int role);
    static QIcon sortMark(Qt::SortOrder order);
    static QVariant stateData(State state, int role);
    static QVariant hintData(const QString &text, int role);

signals:
    void failed(const QString &message);
    void keyColumnsChanged();

protected:
    virtual int availableRows() const = 0;

    /// Like fieldData(), for a column of the user's, which may be part of the key.
    QVariant columnData(const Field &field, int role) const;
    void announceAllChanged();
    /// Changes the number of rows at the end, with the signals that keep selection and scroll position. A
    /// blank last row that is typed into stays the same row, so the cursor stays in it.
    void resizeRows(int newCount, const std::function<void()> &apply);

private:
    QStringList m_keyColumns;
    bool m_isKeyProposed = false;
    int m_rowLimit = std::numeric_limits<int>::max();
};

} // namespace rowcall
