#pragma once

#include "model/table/row_stream.h"
#include "model/warehouse/warehouse.h"

namespace rowcall {

/// The table or query that a copy reads. Used by one thread.
class CopySource
{
public:
    /// With a `transaction` it reads in that, so as to see its writes, and the rows come in one piece. Throws
    /// if
    /// there is no such table or view.
    CopySource(Warehouse &warehouse, Transaction *transaction, const QString &table, std::stop_token stop);
    /// `path` is the query's file. Throws unless it is one query.
    CopySource(Warehouse &warehouse, Transaction *transaction, const Script &query, QString path,
               Bindings bindings, std::stop_token stop);

    /// The name of the column that `name` means. Throws if there is none.
    QString columnCalled(const QString &name);
    /// All rows, or with a `watermark` those where it is at least `from` or is NULL. They can be read once,
    /// while this lives. A page's types may differ from the stream's, which are the declared ones.
    RowStream open(const QString &watermark = {}, const Value &from = {});
    /// A decimal that holds the numbers of a column that has no fixed scale. To be called after open().
    Type decimalFor(const QString &column);

private:
    SqlResult select(Session &session, const QString &items, const QString &condition, qsizetype pageRows,
                     const Value &from = {});
    void readPages(const RowSink &sink, const std::stop_token &stop);

    Warehouse &m_warehouse;
    std::stop_token m_stop;
    NameStyle m_names;
    std::unique_ptr<Session> m_session;
    Transaction *m_transaction = nullptr;
    QString m_relation;
    Fields m_declared; ///< Of a table, where its warehouse tells.
    QString m_path;
    QString m_query;
    Bindings m_bindings;
    SqlResult m_page;
};

} // namespace rowcall
