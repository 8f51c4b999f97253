#pragma once

#include "model/warehouse/sql_analyzer.h"
#include "views/grid/grid_view.h"
#include "views/grid/rows_model.h"
#include "views/grid/status_source.h"
#include "views/support/notices.h"

namespace rowcall {

/// The rows of a lookup that has no single table behind it, each with its status in the last run.
class LookupResult final : public QWidget
{
    Q_OBJECT

public:
    /// Takes over `statuses`.
    LookupResult(const QString &lookup, StatusSource *statuses, Commands &commands);

    /// `origin` says in a few words where the rows come from.
    void present(const Preview &preview, const QString &error, const QString &origin);
    void setKeyColumns(const QStringList &names, bool isProposed);

signals:
    void runRequested(const QStringList &columns, const QList<rowcall::TextRow> &rows);
    void rowChosen(const QStringList &columns, const rowcall::TextRow &values);

private:
    void showRows();
    void runSelection();

    StatusSource *m_statuses;
    RowSet m_rows;
    RowSet m_withStatus;
    QStringList m_chosenKey;
    RowsModel *m_model;
    GridView *m_grid;
    Label *m_summary;
    Banner *m_notice;
};

} // namespace rowcall
