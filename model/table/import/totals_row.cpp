#include "model/table/import/totals_row.h"

#include "model/table/spellings.h"

#include <cmath>

namespace rowcall {
namespace {

constexpr std::array<char, 2> summedMarks{'.', ','};
constexpr double summingNoise = 1e-9;

} // namespace

bool isLabelledAsTotal(const RawRow &row)
{
    static constexpr std::array<QByteArrayView, 11> labels{"total",  "totals", "grand total", "sum",
                                                           "summe",  "gesamt", "gesamtsumme", "somme",
                                                           "totale", "totaal", "suma"};
    const auto first = std::ranges::find_if(row, [](const RawCell &cell) { return !cell.text.isEmpty(); });
    if (first == row.end())
        return false;
    QByteArrayView word = first->text.trimmed();
    if (word.endsWith(':'))
        word.chop(1);
    return std::ranges::any_of(labels, [word](QByteArrayView label) {
        return word.size() == label.size() && word.compare(label, Qt::CaseInsensitive) == 0;
    });
}

void ColumnSums::add(const RawRow &row)
{
    m_sums.resize(std::max(m_sums.size(), row.size()));
    for (size_t column = 0; column < row.size(); ++column) {
        const QByteArrayView text = row[column].text.trimmed();
        for (size_t way = 0; way < summedMarks.size(); ++way) {
            std::optional<double> &sum = m_sums[column].at(way);
            if (scanNumber(text, summedMarks.at(way)))
                sum = sum.value_or(0) + plainNumberText(text, summedMarks.at(way)).toDouble();
        }
    }
}

bool ColumnSums::appearIn(const RawRow &row) const
{
    for (size_t column = 0; column < std::min(row.size(), m_sums.size()); ++column) {
        const QByteArrayView text = row[column].text.trimmed();
        for (size_t way = 0; way < summedMarks.size(); ++way) {
            const std::optional<double> &sum = m_sums[column].at(way);
            const std::optional<NumberSpelling> spelling = scanNumber(text, summedMarks.at(way));
            if (!sum || !spelling)
                continue;
            // A total may be shown with fewer places than its parts.
            const double slack = std::pow(10.0, -spelling->scale) / 2 + qAbs(*sum) * summingNoise;
            if (qAbs(plainNumberText(text, summedMarks.at(way)).toDouble() - *sum) <= slack)
                return true;
        }
    }
    return false;
}

} // namespace rowcall
