#include "app/cli/console.h"

#include "model/data/json.h"
#include "model/data/value_text.h"
#include "model/data/wording.h"

#include <cstdio>

namespace rowcall::console {
namespace {

// Column widths are taken from this many rows at a time, so that a long table needs no more memory than a
// short one.
constexpr qsizetype rowsPerFlush = 10'000;
constexpr qsizetype maxPaddedWidth = 60;
constexpr qsizetype bytesPerPiece = 64'000;

thread_local Redirection *redirection = nullptr;

/// Users' text must not be able to send escape sequences to the terminal.
QString printable(const QString &text)
{
    QStringList lines = text.split('\n');
    for (QString &line : lines)
        line = abridged(line, line.size());
    return lines.join('\n');
}

qsizetype widthOnTerminal(const QString &text)
{
    qsizetype width = 0;
    for (const char32_t letter : text.toStdU32String()) {
        const QChar::Script script = QChar::script(letter);
        const bool wide = script == QChar::Script_Han || script == QChar::Script_Hiragana
                          || script == QChar::Script_Katakana || script == QChar::Script_Hangul
                          || letter >= 0x1f300;
        width += wide ? 2 : QChar::isMark(letter) ? 0 : 1;
    }
    return width;
}

} // namespace

Redirection::Redirection(StreamWriter writer)
    : m_writer(std::move(writer))
{
    redirection = this;
}

Redirection::~Redirection()
{
    flush();
    redirection = nullptr;
}

void Redirection::write(Stream stream, const QByteArray &bytes)
{
    if (stream == Stream::Output)
        m_output += bytes;
    if (stream == Stream::Messages || m_output.size() >= bytesPerPiece)
        flush();
    if (stream == Stream::Messages)
        m_writer(stream, bytes);
}

void Redirection::flush()
{
    for (qsizetype start = 0; start < m_output.size(); start += bytesPerPiece)
        m_writer(Stream::Output, m_output.mid(start, bytesPerPiece));
    m_output.clear();
}

void write(Stream stream, const QByteArray &bytes)
{
    if (redirection) {
        redirection->write(stream, bytes);
        return;
    }
    if (stream == Stream::Messages)
        std::fflush(stdout);
    std::fwrite(bytes.constData(), 1, bytes.size(), stream == Stream::Output ? stdout : stderr);
}

void print(const QByteArray &text)
{
    write(Stream::Output, text);
}

void printLine(const QString &line)
{
    print(printable(line).toUtf8() + '\n');
}

void tell(const QString &message)
{
    write(Stream::Messages, printable(message).toUtf8() + '\n');
}

void flush()
{
    if (redirection)
        redirection->flush();
    else
        std::fflush(stdout);
}

void Table::addColumn(const QString &title, Qt::Alignment alignment)
{
    m_titles << abridged(title, maxPaddedWidth);
    m_alignments << alignment;
    m_widths << widthOnTerminal(m_titles.last());
}

void Table::addColumns(const Fields &fields)
{
    for (const Field &field : fields)
        addColumn(field.name, field.type.isNumber() ? Qt::AlignRight : Qt::AlignLeft);
}

void Table::addRow(const QStringList &cells)
{
    QStringList &row = m_rows.emplace_back();
    for (const QString &cell : cells) {
        qsizetype &width = m_widths[row.size()];
        row << abridged(cell, cell.size());
        width = std::max(width, std::min(widthOnTerminal(row.last()), maxPaddedWidth));
    }
    if (m_rows.size() >= rowsPerFlush)
        flush();
}

void Table::addRows(const RowSet &rows)
{
    for (qsizetype row = 0; row < rows.rowCount(); ++row) {
        QStringList cells;
        for (const Value &cell : rows.row(row))
            cells << toText(cell);
        addRow(cells);
    }
}

void Table::flush()
{
    if (!std::exchange(m_headerPrinted, true)) {
        QStringList rules;
        for (const qsizetype width : std::as_const(m_widths))
            rules << QString(width, '-');
        printRow(m_titles);
        printRow(rules);
    }
    for (const QStringList &row : std::exchange(m_rows, {}))
        printRow(row);
}

void Table::printRow(const QStringList &cells) const
{
    QString line;
    for (qsizetype column = 0; column < cells.size(); ++column) {
        const QString padding(std::max<qsizetype>(m_widths[column] - widthOnTerminal(cells[column]), 0), ' ');
        line += (m_alignments[column] == Qt::AlignRight ? padding + cells[column] : cells[column] + padding)
                + "  ";
    }
    while (line.endsWith(' '))
        line.chop(1);
    print(line.toUtf8() + '\n');
}

void printRows(const RowSet &rows)
{
    Table table;
    table.addColumns(rows.columns());
    table.addRows(rows);
    table.flush();
}

void appendRowsJson(QByteArray &json, const RowSet &rows)
{
    json += '[';
    for (qsizetype row = 0; row < rows.rowCount(); ++row) {
        if (row > 0)
            json += ',';
        appendJson(json, rows.record(row));
    }
    json += ']';
}

} // namespace rowcall::console
