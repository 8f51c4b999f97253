#pragma once

#include "model/commands/command_protocol.h"
#include "model/data/row_set.h"

#include <QStringList>

namespace rowcall::console {

/// Standard output, for results. Always UTF-8.
void print(const QByteArray &text);
void printLine(const QString &line = {});
/// Standard error, for messages.
void tell(const QString &message);
/// Writes as it is, to this process's own streams unless the thread is redirected.
void write(Stream stream, const QByteArray &bytes);
/// Hands on what has been printed so far.
void flush();

/// While it lives, all that this thread prints goes to `writer`, in larger pieces.
class Redirection
{
public:
    explicit Redirection(StreamWriter writer);
    ~Redirection();
    Q_DISABLE_COPY_MOVE(Redirection)

    void write(Stream stream, const QByteArray &bytes);
    void flush();

private:
    StreamWriter m_writer;
    QByteArray m_output;
};

/// Text in aligned columns under a header.
class Table
{
public:
    void addColumn(const QString &title, Qt::Alignment alignment = Qt::AlignLeft);
    void addColumns(const Fields &fields);
    void addRow(const QStringList &cells);
    void addRows(const RowSet &rows);
    /// Prints the rows so far; the header comes before the first.
    void flush();

private:
    void printRow(const QStringList &cells) const;

    QStringList m_titles;
    QList<Qt::Alignment> m_alignments;
    QList<qsizetype> m_widths;
    QList<QStringList> m_rows;
    bool m_headerPrinted = false;
};

void printRows(const RowSet &rows);

/// Appends `rows` as a JSON array of objects.
void appendRowsJson(QByteArray &json, const RowSet &rows);

} // namespace rowcall::console
