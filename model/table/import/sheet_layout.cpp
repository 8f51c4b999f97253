#include "model/table/import/sheet_layout.h"

#include "model/data/error_codes.h"
#include "model/data/wording.h"
#include "model/table/import/import_notice.h"

#include <QMap>
#include <QRegularExpression>

namespace rowcall {

namespace {

constexpr qsizetype sampleRows = 200;
constexpr qsizetype sampleBytes = 1 << 20;
constexpr char noSeparator = '\x1f';

enum class CellLook { Missing, Text, Value };

struct SampleRow
{
    int line = 0;
    QByteArrayList cells; ///< Up to the last one that is not empty.
    qsizetype rawCount = 0;
    bool hasStrayQuote = false;
    bool followsBlank = false;

    qsizetype filled() const { return cells.size() - cells.count(QByteArray()); }
    bool isFilled(qsizetype column) const { return !cells.value(column).isEmpty(); }
    bool hasValues() const { return std::ranges::any_of(cells, spellsValue); }

    CellLook lookOf(qsizetype column) const
    {
        const QByteArray cell = cells.value(column);
        return cell.isEmpty() || isNullWord(cell) ? CellLook::Missing
               : spellsValue(cell)                ? CellLook::Value
                                                  : CellLook::Text;
    }
};

using SampleIterator = QList<SampleRow>::const_iterator;

/// Rows above `firstLine` do not count towards the sample's size.
QList<SampleRow> sample(const SheetText &sheet, char separator, int firstLine = 1)
{
    QList<SampleRow> rows;
    DelimitedReader reader = sheet.reader(separator, sampleBytes);
    bool followsBlank = false;
    for (RawRow raw; rows.size() < sampleRows && reader.read(raw);) {
        if (reader.line() < firstLine || isRuledLine(raw))
            continue;
        SampleRow row{int(reader.line()), {}, qsizetype(raw.size()), reader.hasStrayQuote(), followsBlank};
        while (!raw.empty() && raw.back().text.trimmed().isEmpty())
            raw.pop_back();
        for (const RawCell &cell : raw)
            row.cells << cell.text.trimmed().toByteArray();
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

qsizetype countLooks(SampleIterator first, SampleIterator end, qsizetype column, CellLook look)
{
    return std::count_if(first, end, [=](const SampleRow &row) { return row.lookOf(column) == look; });
}

bool hasMostlyValues(SampleIterator first, SampleIterator end, qsizetype column)
{
    return countLooks(first, end, column, CellLook::Value) > countLooks(first, end, column, CellLook::Text);
}

template <typename Test>
bool anyColumn(const SampleRow &row, Test test)
{
    for (qsizetype column = 0; column < row.cells.size(); ++column) {
        if (test(column))
            return true;
    }
    return false;
}

/// Whether some column has a name in `header` and mostly numbers or dates under it.
bool standsOutAsHeader(SampleIterator header, SampleIterator end)
{
    return anyColumn(*header, [&](qsizetype column) {
        return header->lookOf(column) != CellLook::Value && hasMostlyValues(header + 1, end, column);
    });
}

bool isUnit(const QByteArray &cell)
{
    static const QRegularExpression unit(
        R"(^(\(.+\)|\[.+\]|(in )?(\pL{0,4}[/%°²³$€£]\pL{0,4}[²³]?|[kmµ]?g|[kcm]?m|m?[ls]|t|h|min|hours|days|years|)"
        R"(lbs?|pcs|pieces|units?|count|kwh?|[kmt]?(eur|usd|gbp|chf)|yyyy-mm-dd))$)",
        QRegularExpression::CaseInsensitiveOption);
    return !isNullWord(cell) && unit.match(QString::fromUtf8(cell)).hasMatch();
}

bool isUnitsRow(SampleIterator row, SampleIterator end)
{
    const auto isText = [row](qsizetype column) { return row->lookOf(column) == CellLook::Text; };
    return !anyColumn(*row, [&](qsizetype column) { return isText(column) && !isUnit(row->cells[column]); })
           && !row->hasValues() && anyColumn(*row, [&](qsizetype column) {
                  return isText(column) && hasMostlyValues(row + 1, end, column);
              });
}

class HeaderFinder
{
public:
    HeaderFinder(const SheetText &sheet, const ImportOptions &options, const Fields &target)
        : m_sheet(sheet)
        , m_options(options)
        , m_rows(sample(sheet, options.separator))
        , m_end(m_rows.end())
        , m_width(commonSize(m_rows, [](const SampleRow &row) { return row.cells.size(); }).first)
    {
        for (const Field &column : target)
            m_known << comparableName(column.name);
    }

    int find() const
    {
        if (m_rows.isEmpty())
            throw Error(Tr::tr("The file is empty."));
        if (const auto named =
                std::ranges::find_if(m_rows, std::bind_front(&HeaderFinder::namesKnownColumns, this));
            named != m_end)
            return named->line;

        // A title is narrower than the table.
        auto header = std::ranges::find_if(
            m_rows, [this](const SampleRow &row) { return row.cells.size() >= m_width; });
        if (const int line = oneColumnHeaderLine(header); line > 0)
            return line;
        header = pastNotes(pastTitle(header));
        checkLineAbove(header);
        checkLineBelow(header);
        return header->line;
    }

private:
    /// The first of `candidates` is the line that `question` is about.
    ImportProblem doubt(const QString &question, const QList<SampleIterator> &candidates,
                        QList<ImportChoice> others = {}) const
    {
        QList<ImportChoice> choices;
        for (const SampleIterator row : candidates)
            choices.append(
                {(m_sheet.isWorkbook ? Tr::tr("Row %1 is the header") : Tr::tr("Line %1 is the header"))
                     .arg(row->line),
                 "header_row", QString::number(row->line)});
        return {m_sheet.errorAt(candidates.first()->line,
                                question + ' ' + Tr::tr("Choose the header row, or 0 for none."),
                                Remedy::ChooseHeaderRow),
                std::move(others) + choices};
    }

    bool namesKnownColumns(const SampleRow &row) const
    {
        if (m_known.isEmpty() || row.cells.size() < m_width)
            return false;
        const qsizetype matches = std::ranges::count_if(
            row.cells, [this](const QByteArray &cell) { return m_known.contains(comparableName(cell)); });
        return matches * 2 > row.filled() && row.filled() * 2 > m_width;
    }

    /// The header's line if the lines without a separator right above `wide` begin a file of one column, or 0
    /// if they are a title.
    int oneColumnHeaderLine(SampleIterator wide) const
    {
        auto top = wide;
        while (top != m_rows.begin() && !top->followsBlank && (top - 1)->rawCount == 1)
            --top;
        if (top == wide || m_options.separator == '\t')
            return 0;
        const bool areFractions =
            m_options.separator == ',' && std::all_of(top + 1, m_end, [](const SampleRow &row) {
                return scanNumber(row.cells.join(','), ',').has_value();
            });
        if (areFractions && !top->hasValues())
            return top->line;
        if (standsOutAsHeader(wide, m_end))
            return 0;
        if (m_known == QStringList{comparableName(top->cells.first())})
            return top->line;
        throw doubt(Tr::tr("This may be a title, or the header of one column whose values contain “%1”.")
                        .arg(QChar(m_options.separator)),
                    {top, wide});
    }

    /// A title that is as wide as the table has an empty line under it.
    SampleIterator pastTitle(SampleIterator first) const
    {
        constexpr qsizetype longestTitle = 10;
        auto next = first + 1;
        while (next != m_end && !next->followsBlank && next - first < longestTitle && next->cells.size() <= 2)
            ++next;
        if (next == m_end || !next->followsBlank || next->hasValues()
            || next->cells.size() < first->cells.size())
            return first;
        if (next - first > 1)
            return standsOutAsHeader(next, m_end) && !standsOutAsHeader(first, next) ? next : first;
        if (std::none_of(next, m_end, std::mem_fn(&SampleRow::hasValues)))
            throw doubt(Tr::tr("This may be a title or the header."), {first, next});
        return next;
    }

    /// Notes such as "Prepared by" and "draft" may reach as far as the table does, but leave gaps.
    SampleIterator pastNotes(SampleIterator first) const
    {
        const qsizetype fullest =
            std::ranges::max(std::ranges::subrange(first, m_end), {}, &SampleRow::filled).filled();
        const auto full = std::find_if(first, m_end, [fullest](const SampleRow &row) {
            return row.filled() > fullest - 2 || row.filled() * 3 > fullest * 2;
        });
        const auto next = first + 1;
        const bool isBesideTable =
            next != m_end && first->cells.size() > next->cells.size() && first->filled() < next->filled();
        const auto header = full == first && isBesideTable ? next : full;
        if (header == first || header->hasValues() || header + 1 == m_end)
            return first;
        const bool areData = std::any_of(first, header, [&](const SampleRow &row) {
            return anyColumn(row, [&](qsizetype column) {
                return row.lookOf(column) == CellLook::Value && hasMostlyValues(header + 1, m_end, column)
                       && row.isFilled(0);
            });
        });
        if (areData || !standsOutAsHeader(header, m_end))
            throw doubt(Tr::tr("This may be a note above the table, or a header that lacks names."),
                        {first, header});
        return header;
    }

    void checkLineAbove(SampleIterator header) const
    {
        if (header == m_rows.begin() || header->followsBlank)
            return;
        const auto above = header - 1;
        if (above->filled() >= std::max<qsizetype>(2, m_width - 1) && above->cells.size() < m_width
            && !above->hasValues())
            throw doubt(Tr::tr("This has fewer cells than the lines under it."), {above, header});
        if (above->rawCount >= m_width && above->filled() == m_width - 1 && !standsOutAsHeader(header, m_end))
            throw doubt(Tr::tr("This may be a title, or a header with no name for column %1.").arg(m_width),
                        {above, header});
        if (above->filled() >= 2 && anyColumn(*above, [&](qsizetype column) {
                return above->isFilled(column) && !header->isFilled(column)
                       && std::any_of(header, m_end,
                                      [column](const SampleRow &row) { return row.isFilled(column); });
            }))
            throw doubt(Tr::tr("The header seems to go on in the line below."), {above, header});
    }

    void checkLineBelow(SampleIterator header) const
    {
        const auto below = header + 1 == m_end ? header : header + 1;
        for (qsizetype column = 0; column < header->cells.size(); ++column) {
            const CellLook under = below->lookOf(column);
            if (header->lookOf(column) == CellLook::Value
                && (under == CellLook::Value
                    || (under == CellLook::Missing && hasMostlyValues(below, m_end, column))))
                throw doubt(Tr::tr("There is the value %1 where a column name is expected.")
                                .arg(header->cells[column]),
                            {header}, {{Tr::tr("The file has no header"), "header_row", "0"}});
        }
        if (below == header || below->hasValues() || m_options.unitsRow != RowChoice::Unsaid
            || isUnitsRow(below, m_end))
            return;
        const auto isGap = [&](qsizetype column) {
            return !header->isFilled(column) && below->isFilled(column);
        };
        const auto namesValues = [&](qsizetype column) {
            return below->lookOf(column) == CellLook::Text
                   && countLooks(below + 1, m_end, column, CellLook::Text) == 0
                   && countLooks(below + 1, m_end, column, CellLook::Value) >= (header->hasValues() ? 1 : 2);
        };
        if (anyColumn(*below, isGap) && anyColumn(*header, [&](qsizetype column) {
                return header->isFilled(column) && !below->isFilled(column);
            }))
            throw doubt(Tr::tr("The header seems to go on in the line below."), {header, below});
        if (m_width > 1 && anyColumn(*below, namesValues))
            throw doubt(
                Tr::tr("The line below this one also has words where the others have numbers or dates."),
                {header, below}, {{Tr::tr("Leave it out as a row of units"), "units_row", "skip"}});
    }

    const SheetText &m_sheet;
    const ImportOptions &m_options;
    const QList<SampleRow> m_rows;
    const SampleIterator m_end;
    const qsizetype m_width;
    QStringList m_known;
};

} // namespace

char detectSeparator(const SheetText &sheet)
{
    char best = noSeparator;
    qsizetype bestScore = 0;
    for (const char separator : {'\t', ';', '|', ','}) {
        if (!QByteArrayView(sheet.text).first(std::min(sheet.text.size(), sampleBytes)).contains(separator))
            continue;
        const QList<SampleRow> rows = sample(sheet, separator);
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

int detectHeaderLine(const SheetText &sheet, const ImportOptions &options, const Fields &target)
{
    return HeaderFinder(sheet, options, target).find();
}

char separatorUnderHeader(const SheetText &sheet, const ImportOptions &options)
{
    if (options.headerRow == 0)
        return options.separator;
    const QList<SampleRow> rows = sample(sheet, options.separator, options.headerRow.value_or(1));
    const bool splitsValues =
        std::ranges::any_of(rows, [](const SampleRow &row) { return row.cells.size() > 1; });
    return splitsValues && rows.first().rawCount == 1 ? noSeparator : options.separator;
}

int detectUnitsLine(const SheetText &sheet, const ImportOptions &options)
{
    if (options.headerRow == 0 || options.unitsRow == RowChoice::Keep)
        return 0;
    const QList<SampleRow> rows = sample(sheet, options.separator, options.headerRow.value_or(1) + 1);
    if (rows.isEmpty() || rows.first().hasValues())
        return 0;
    return options.unitsRow == RowChoice::Skip || isUnitsRow(rows.begin(), rows.end()) ? rows.first().line
                                                                                       : 0;
}

bool isRuledLine(const RawRow &row)
{
    const auto isRule = [](const RawCell &cell) {
        const QByteArrayView text = cell.text.trimmed();
        return !cell.isQuoted && text.size() >= 3
               && std::ranges::all_of(text, [](char byte) { return byte == '-' || byte == '='; });
    };
    return row.size() > 1 && (row[0].text.startsWith('-') || row[0].text.startsWith('='))
           && std::ranges::all_of(row, isRule);
}

} // namespace rowcall
