#include "model/table/import/extra_rows.h"

#include "model/data/wording.h"
#include "model/table/import/totals_rows.h"

namespace rowcall {

namespace {

constexpr qsizetype longestFooter = 20;

ImportChoice leaveOutLast(qsizetype count)
{
    return {Tr::tr("Leave out the last %Ln row(s)", nullptr, count), "footer_rows", QString::number(count)};
}

bool beginsFooter(const SheetRow &row)
{
    const QByteArrayView text = row.cells.at(row.usedCells - 1).text;
    const bool isRemark = text.contains(": ") || text.startsWith('*') || text.startsWith("# ");
    return isRemark ? row.usedCells == 1 || row.followsBlank : row.followsBlank && !spellsValue(text);
}

} // namespace

void ExtraRows::see(const SheetRow &row)
{
    m_lastLine = row.line;
    m_endsUnlabelled = row.cells.front().isNull();
    if (m_options.footerRows > 0) {
        m_lastLines.push_back(row.line);
        if (std::ssize(m_lastLines) > m_options.footerRows)
            m_lastLines.pop_front();
    }
    if (row.filledCells == 1 && m_rows.width() > 1 && (!m_finalNotes.isEmpty() || beginsFooter(row)))
        m_finalNotes << row.line;
    else if (!m_finalNotes.isEmpty())
        m_finalNotes.clear();
    if (m_rows.isShort(row))
        m_finalShortLines << row.line;
    else if (!m_finalShortLines.isEmpty())
        m_finalShortLines.clear();
    if (isLabelledAsTotal(row.cells) || m_rows.sheet().summingRows.contains(row.line))
        m_labelledTotals << row.line;
    if (m_rows.sheet().hiddenRows.contains(row.line))
        m_hidden << row.line;
}

QList<qint64> ExtraRows::footer(QList<ImportNotice> &notices) const
{
    if (!m_options.footerRows && !m_finalNotes.isEmpty() && m_finalNotes.size() <= longestFooter) {
        throw ImportProblem(
            m_rows.sheet().errorAt(m_finalNotes.first(), Tr::tr("This looks like a note under the table.")),
            {leaveOutLast(m_finalNotes.size()), {Tr::tr("Import it as data"), "footer_rows", "0"}});
    }
    if (!m_lastLines.empty())
        notices.append({Tr::tr("The last %Ln row(s) are left out.", nullptr, std::ssize(m_lastLines))});
    return {m_lastLines.begin(), m_lastLines.end()};
}

QList<qint64> ExtraRows::totals(QList<ImportNotice> &notices, const std::stop_token &stop) const
{
    const bool endsLabelled = m_labelledTotals.endsWith(m_lastLine);
    const QList<qint64> candidates =
        m_endsUnlabelled && !endsLabelled ? m_labelledTotals + QList{m_lastLine} : m_labelledTotals;
    if (m_options.totals == RowChoice::Keep || candidates.isEmpty())
        return {};
    QList<qint64> totals = findTotals(m_rows, candidates, m_lastLine, stop);
    if (totals.isEmpty())
        return {};
    // As data, a total would be counted twice, and become an iteration of a job.
    if (m_options.totals == RowChoice::Unsaid) {
        throw ImportProblem(
            m_rows.sheet().errorAt(totals.first(),
                                   Tr::tr("This looks like a totals row: it adds up rows above it.")),
            {{Tr::tr("Leave out totals"), "totals", "skip"},
             {Tr::tr("Import it as data"), "totals", "keep"}});
    }
    notices.append({Tr::tr("%Ln row(s) of totals are left out.", nullptr, totals.size())});
    return totals;
}

QList<qint64> ExtraRows::hidden(QList<ImportNotice> &notices) const
{
    if (m_hidden.isEmpty() || m_options.hiddenRows == RowChoice::Keep)
        return {};
    if (m_options.hiddenRows == RowChoice::Skip) {
        notices.append({Tr::tr("%Ln hidden row(s) are left out.", nullptr, m_hidden.size())});
        return m_hidden;
    }
    notices.append({Tr::tr("%Ln row(s) that the sheet hides are imported too.", nullptr, m_hidden.size()),
                    {{Tr::tr("Leave out hidden rows"), "hidden_rows", "skip"}}});
    return {};
}

QList<ImportChoice> ExtraRows::choicesToEndAt(qint64 line) const
{
    if (!m_finalShortLines.startsWith(line) || m_finalShortLines.size() > longestFooter)
        return {};
    return {leaveOutLast(m_finalShortLines.size() + m_options.footerRows.value_or(0))};
}

} // namespace rowcall
