#include "model/table/import/totals_rows.h"

#include <array>
#include <cmath>

namespace rowcall {

namespace {

constexpr std::array<char, 2> summedMarks{'.', ','};
constexpr double summingNoise = 1e-9;

struct Summand
{
    double value = 0;
    int scale = 0;
};

/// Each cell under both decimal marks.
using Summands = std::vector<std::optional<Summand>>;

Summands summandsIn(const RawRow &row)
{
    Summands summands;
    QByteArray buffer;
    for (const RawCell &cell : row) {
        QByteArrayView text = cell.text.trimmed();
        takeCurrency(text, buffer);
        for (const char mark : summedMarks) {
            const std::optional<NumberSpelling> spelling = scanNumber(text, mark);
            summands.push_back(
                spelling ? std::optional(Summand{plainNumberText(text, mark).toDouble(), spelling->scale})
                         : std::nullopt);
        }
    }
    return summands;
}

class ColumnSums
{
public:
    void add(const Summands &row)
    {
        ++m_rowCount;
        m_sums.resize(std::max(m_sums.size(), row.size()));
        for (size_t place = 0; place < row.size(); ++place)
            m_sums[place] += row[place].value_or(Summand()).value;
    }

    /// How many rows `row` has the sum of, or 0. One column is enough, as the others may be averages.
    qint64 rowsSummedIn(const Summands &row) const
    {
        for (size_t place = 0; place < std::min(row.size(), m_sums.size()); ++place) {
            const std::optional<Summand> &total = row[place];
            if (!total || total->value == 0)
                continue;
            // A total may be shown with fewer places than its parts.
            const double slack = std::pow(10.0, -total->scale) / 2 + qAbs(m_sums[place]) * summingNoise;
            if (qAbs(total->value - m_sums[place]) <= slack)
                return m_rowCount;
        }
        return 0;
    }

private:
    std::vector<double> m_sums;
    qint64 m_rowCount = 0;
};

bool isTotalWord(QByteArrayView word)
{
    static constexpr std::array<QByteArrayView, 15> labels{
        "total",  "totals",      "subtotal",      "sum",      "summe",
        "gesamt", "gesamtsumme", "zwischensumme", "ergebnis", "gesamtergebnis",
        "somme",  "sous-total",  "totale",        "totaal",   "suma"};
    return std::ranges::any_of(labels, [word](QByteArrayView label) {
        return word.size() == label.size() && word.compare(label, Qt::CaseInsensitive) == 0;
    });
}

} // namespace

bool isLabelledAsTotal(const RawRow &row)
{
    const auto first = std::ranges::find_if(row, [](const RawCell &cell) { return !cell.text.isEmpty(); });
    if (first == row.end()
        || (first->text.front() <= '9' && first->text.back() <= '9' && first->text.front() >= '0'))
        return false;
    QByteArrayView label = first->text.trimmed();
    label.chop(label.endsWith(':') ? 1 : 0);
    const qsizetype space = label.indexOf(' ');
    return isTotalWord(label.sliced(label.lastIndexOf(' ') + 1))
           || (space > 0 && isTotalWord(label.first(space)));
}

QList<qint64> findTotals(const SheetRows &rows, const QList<qint64> &candidates, qint64 lastLine,
                         const std::stop_token &stop)
{
    ColumnSums all;
    ColumnSums shown;
    ColumnSums group;
    QList<qint64> totals;
    bool isAnySure = false;
    auto next = candidates.begin();
    rows.forEach([&](const SheetRow &row) {
        const Summands summands = summandsIn(row.cells);
        next = std::lower_bound(next, candidates.end(), row.line);
        if (next != candidates.end() && *next == row.line) {
            const bool hasFormula = rows.sheet().summingRows.contains(row.line);
            const bool isLabelled = isLabelledAsTotal(row.cells);
            const qint64 summed = std::max(
                {all.rowsSummedIn(summands), shown.rowsSummedIn(summands), group.rowsSummedIn(summands)});
            if (hasFormula || summed >= (isLabelled ? 1 : 3)) {
                // A row that equals the one above it may do so by chance.
                isAnySure |= hasFormula || summed > 1 || row.line == lastLine;
                totals << row.line;
                group = {};
                return true;
            }
        }
        all.add(summands);
        group.add(summands);
        if (!rows.sheet().hiddenRows.contains(row.line))
            shown.add(summands);
        return next != candidates.end() && !stop.stop_requested();
    });
    return isAnySure ? totals : QList<qint64>();
}

} // namespace rowcall
