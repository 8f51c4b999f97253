#include "model/table/import/sheet_layout.h"

#include "model/data/error.h"
#include "model/data/error_codes.h"
#include "model/data/wording.h"
#include "model/table/delimited_text.h"
#include "model/table/spellings.h"

#include <QMap>

namespace rowcall {
namespace {

constexpr qsizetype sampleRows = 200;
constexpr qsizetype sampleBytes = 1 << 20;
constexpr char noSeparator = '\x1f';

struct SampleRow
{
    int line = 0;
    QStringList cells; ///< Up to the last one that is not empty.
    qsizetype rawCount = 0;
    bool hasStrayQuote = false;
    bool followsBlank = false;
    QList<bool> isValue; ///< For each cell, whether it is a number or a date.

    qsizetype filled() const { return cells.size() - cells.count(QString()); }
    bool hasValues() const { return isValue.contains(true); }
};

QList<SampleRow> sample(QByteArrayView text, char separator)
{
    QList<SampleRow> rows;
    DelimitedReader reader(text.first(std::min(text.size(), sampleBytes)), separator);
    bool followsBlank = false;
    for (RawRow raw; rows.size() < sampleRows && reader.read(raw);) {
        SampleRow row{int(reader.line()), {}, qsizetype(raw.size()), reader.hasStrayQuote(), followsBlank};
        while (!raw.empty() && raw.back().text.trimmed().isEmpty())
            raw.pop_back();
        for (const RawCell &cell : raw) {
            const QByteArrayView content = cell.text.trimmed();
            row.cells << QString::fromUtf8(content);
            row.isValue << (scanNumber(content, '.') || scanNumber(content, ',')
                            || readMoment(content, DateOrder::DayFirst)
                            || readMoment(content, DateOrder::MonthFirst) || isBooleanWord(content));
        }
        followsBlank = row.cells.isEmpty();
        if (!followsBlank)
            rows << row;
    }
    return rows;
}

/// The most common size, the larger of two that tie, and how often it occurs.
template <typename SizeOf>
std::pair<qsizetype, int> commonSize(const QList<SampleRow> &rows, SizeOf sizeOf)
{
    QMap<qsizetype, int> counts;
    for (const SampleRow &row : rows)
        ++counts[sizeOf(row)];
    std::pair<qsizetype, int> best;
    for (const auto [size, count] : counts.asKeyValueRange()) {
        if (count >= best.second)
            best = {size, count};
    }
    return best;
}

Error headerDoubt(const QString &doubt)
{
    return Error(doubt + ' ' + Tr::tr("Choose the header row, or 0 for none."), Remedy::ChooseHeaderRow);
}

using SampleIterator = QList<SampleRow>::const_iterator;

/// Whether some column has a name in `header` and mostly numbers or dates under it.
bool standsOutAsHeader(SampleIterator header, SampleIterator end)
{
    for (qsizetype column = 0; column < header->cells.size(); ++column) {
        const auto isValue = [column](const SampleRow &row) { return row.isValue.value(column); };
        const auto isText = [&](const SampleRow &row) {
            return !isValue(row) && !row.cells.value(column).isEmpty();
        };
        if (!isValue(*header)
            && std::count_if(header + 1, end, isValue) > std::count_if(header + 1, end, isText))
            return true;
    }
    return false;
}

/// The header's line if the lines without a separator right above `wide` begin a file of one column, or 0 if
/// they are a title. Throws if it is in doubt.
int oneColumnHeaderLine(const QList<SampleRow> &rows, SampleIterator wide, char separator,
                        const QStringList &known)
{
    auto top = wide;
    while (top != rows.begin() && !top->followsBlank && (top - 1)->rawCount == 1)
        --top;
    if (top == wide || separator == '\t')
        return 0;
    const bool areFractions = separator == ',' && std::all_of(top + 1, rows.end(), [](const SampleRow &row) {
                                  return scanNumber(row.cells.join(',').toUtf8(), ',').has_value();
                              });
    if (areFractions && !top->hasValues())
        return top->line;
    if (standsOutAsHeader(wide, rows.end()))
        return 0;
    if (known == QStringList{comparableName(top->cells.first())})
        return top->line;
    throw headerDoubt(Tr::tr("Line %1 may be a title, or the header of one column whose values contain “%2”.")
                          .arg(top->line)
                          .arg(QChar(separator)));
}

} // namespace

char detectSeparator(QByteArrayView text)
{
    char best = noSeparator;
    qsizetype bestScore = 0;
    for (const char separator : {'\t', ';', '|', ','}) {
        const QList<SampleRow> rows = sample(text, separator);
        const auto [size, count] = commonSize(rows, [](const SampleRow &row) { return row.rawCount; });
        // A header that splits counts for something, so that a ragged file is reported and not read as one
        // column.
        const qsizetype score = size > 1
                                    ? 2 * (count - std::ranges::count_if(rows, &SampleRow::hasStrayQuote) / 2)
                                : rows.value(0).rawCount > 1 ? 1
                                                             : 0;
        if (score > bestScore) {
            best = separator;
            bestScore = score;
        }
    }
    return best;
}

int detectHeaderLine(QByteArrayView text, char separator, const Fields &target)
{
    const QList<SampleRow> rows = sample(text, separator);
    if (rows.isEmpty())
        throw Error(Tr::tr("The file is empty."));
    QStringList known;
    for (const Field &column : target)
        known << comparableName(column.name);
    const qsizetype width = commonSize(rows, [](const SampleRow &row) { return row.cells.size(); }).first;
    for (const SampleRow &row : rows) {
        const qsizetype matches = std::ranges::count_if(
            row.cells, [&known](const QString &cell) { return known.contains(comparableName(cell)); });
        if (matches * 2 > row.filled() && row.cells.size() >= width)
            return row.line;
    }

    // A title is narrower than the table.
    auto header =
        std::ranges::find_if(rows, [width](const SampleRow &row) { return row.cells.size() >= width; });
    if (const int line = oneColumnHeaderLine(rows, header, separator, known); line > 0)
        return line;
    if (const auto next = header + 1; next != rows.end() && next->followsBlank && !next->hasValues()
                                      && next->cells.size() >= header->cells.size()) {
        if (std::none_of(next, rows.end(), std::mem_fn(&SampleRow::hasValues)))
            throw headerDoubt(Tr::tr("Line %1 may be a title or the header.").arg(header->line));
        header = next;
    }
    if (header != rows.begin() && !header->followsBlank
        && (header - 1)->filled() >= std::max<qsizetype>(2, width - 1) && !(header - 1)->hasValues())
        throw headerDoubt(Tr::tr("Line %1 has fewer cells than the lines under it.").arg((header - 1)->line));
    if (header != rows.begin() && !header->followsBlank && (header - 1)->rawCount >= width
        && (header - 1)->filled() == width - 1 && !standsOutAsHeader(header, rows.end()))
        throw headerDoubt(Tr::tr("Line %1 may be a title, or a header with no name for column %2.")
                              .arg((header - 1)->line)
                              .arg(width));
    const SampleRow below = rows.value(header - rows.begin() + 1, *header);
    for (qsizetype column = 0; column < header->cells.size(); ++column) {
        if (header->isValue[column] && below.isValue.value(column))
            throw headerDoubt(Tr::tr("Line %1 has the value %2 where a column name is expected.")
                                  .arg(header->line)
                                  .arg(header->cells[column]));
    }
    return header->line;
}

char separatorUnderHeader(QByteArrayView text, char detected, int headerLine)
{
    const QList<SampleRow> rows = sample(text, detected);
    const auto header = std::ranges::find(rows, headerLine, &SampleRow::line);
    const bool splitsValues =
        std::any_of(header, rows.end(), [](const SampleRow &row) { return row.cells.size() > 1; });
    return splitsValues && header->rawCount == 1 ? noSeparator : detected;
}

} // namespace rowcall
