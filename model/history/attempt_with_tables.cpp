#include "model/history/attempt_with_tables.h"

namespace rowcall {

AttemptWithTables::AttemptWithTables(Attempt attempt, const TaskOutput &output, Role role, qint64 &nextRowsId)
    : m_attempt(std::move(attempt))
    , m_displays(output.displays)
    , m_role(role)
{
    m_attempt.log = output.log;
    m_attempt.values = output.values;
    m_attempt.childRunId = output.childRunId;
    m_attempt.appendedTable = output.appendedTable;
    for (const Display &display : output.displays) {
        const StoredRows rows = display.png.isEmpty()
                                    ? StoredRows{.id = nextRowsId++, .count = display.rows.rowCount()}
                                    : StoredRows();
        m_attempt.displays.append({display.logPosition, rows, display.png});
    }
    pointToLastTable();
}

void AttemptWithTables::pointToLastTable()
{
    for (const StoredDisplay &display : std::as_const(m_attempt.displays)) {
        if (display.png.isEmpty())
            m_attempt.output = display.rows;
    }
}

qsizetype AttemptWithTables::byteSize() const
{
    qsizetype bytes = m_attempt.parameters.size() + m_attempt.error.size() + m_attempt.log.size();
    for (const Display &display : m_displays)
        bytes += display.rows.byteSize() + display.png.size();
    return bytes;
}

void AttemptWithTables::storeTables(std::vector<AttemptWithTables> &attempts, ResultStore &results)
{
    QList<ResultStore::Entry> tables;
    for (AttemptWithTables &record : attempts) {
        for (qsizetype i = 0; i < record.m_displays.size(); ++i) {
            if (record.m_displays.at(i).png.isEmpty())
                tables.append({&record.m_attempt.displays[i].rows, record.m_displays.at(i).rows});
        }
    }
    if (!tables.isEmpty())
        results.write(tables);
    for (AttemptWithTables &record : attempts)
        record.pointToLastTable();
}

} // namespace rowcall
