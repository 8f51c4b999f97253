#pragma once

#include "model/table/import/sheet_rows.h"

#include <deque>
#include <stop_token>

namespace rowcall {

/// Finds the rows under the header that may be no data: a footer, totals and hidden rows.
class ExtraRows
{
public:
    ExtraRows(const SheetRows &rows, const ImportOptions &options)
        : m_rows(rows)
        , m_options(options)
    {
    }

    void see(const SheetRow &row);

    // These give the lines to leave out, or throw if the options do not say. The others are only right once
    // the footer is left out.
    QList<qint64> footer(QList<ImportNotice> &notices) const;
    QList<qint64> totals(QList<ImportNotice> &notices, const std::stop_token &stop) const;
    QList<qint64> hidden(QList<ImportNotice> &notices) const;

    /// The choice to leave out all from `line` on, if only short lines follow.
    QList<ImportChoice> choicesToEndAt(qint64 line) const;

private:
    const SheetRows &m_rows;
    const ImportOptions &m_options;
    qint64 m_lastLine = 0;
    bool m_endsUnlabelled = false;
    std::deque<qint64> m_lastLines;
    QList<qint64> m_finalNotes;
    QList<qint64> m_finalShortLines;
    QList<qint64> m_labelledTotals;
    QList<qint64> m_hidden;
};

} // namespace rowcall
