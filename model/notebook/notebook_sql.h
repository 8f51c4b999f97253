#pragma once

#include "model/data/json_object.h"
#include "model/warehouse/appended_rows.h"
#include "model/warehouse/warehouse.h"

namespace rowcall {

/// Carries out the SQL requests of one run of a notebook.
class NotebookSql
{
public:
    struct Answer
    {
        RowSet rows;
        QString postponedQuery; ///< If it is set, `rows` has only its columns.
    };

    /// `beforeWriting` is called before anything that may change the warehouse.
    NotebookSql(Warehouse &warehouse, TaskSession &session, const Bindings &parameters,
                const std::function<void()> &beforeWriting, std::stop_token stop);

    /// Each statement commits by itself, except in the mode "together".
    Answer run(const JsonObject &request);
    void saveAsTable(const JsonObject &request);
    /// See TaskOutput.
    const QString &appendedTable() const { return m_appended.table(); }

private:
    Bindings bindingsOf(const JsonObject &request) const;
    bool isPostponed(const Script &script, const QString &mode) const;
    RowSet runStep(const Script &script, const Bindings &bindings);

    Warehouse &m_warehouse;
    TaskSession &m_session;
    const Bindings &m_parameters;
    const std::function<void()> &m_beforeWriting;
    std::stop_token m_stop;
    AppendedRows m_appended;
};

} // namespace rowcall
