#include "model/data/key_proposal.h"

#include "model/data/row_index.h"
#include "model/data/wording.h"

#include <QMap>
#include <QRegularExpression>
#include <QSet>

#include <bit>
#include <numeric>

namespace rowcall {

namespace {

/// Only the likeliest columns are tried, so that all their combinations can be listed.
constexpr qsizetype maxKeyCandidates = 14;

/// How well a column suits a key, best first.
enum class KeyFit { Identifier, Name, Text, Day, Number, Changing };

/// A bit for each candidate.
using CandidateSet = quint32;

struct KeyCandidate
{
    qsizetype column = 0;
    KeyFit fit = KeyFit::Changing;
};

/// "lastRunAt" and "Last run at" both give last, run, at.
QStringList wordsOfColumn(QString name)
{
    static const QRegularExpression wordStart("(?<=\\p{Ll})(?=\\p{Lu})");
    return keyFrom(name.replace(wordStart, "_")).split('_', Qt::SkipEmptyParts);
}

KeyFit keyFitOf(const Field &field)
{
    static const QSet<QString> identifiers{"id",     "key",  "code", "no",   "nr",
                                           "number", "path", "sku",  "uuid", "guid"};
    static const QSet<QString> progress{"last",      "latest", "watermark", "updated",   "modified",
                                        "changed",   "loaded", "synced",    "processed", "sent",
                                        "refreshed", "done",   "checkpoint"};
    static const QSet<QString> measures{
        "status",   "active",  "enabled", "flag", "error", "note",      "notes",    "comment",
        "attempts", "retries", "count",   "rows", "size",  "amount",    "total",    "quantity",
        "qty",      "price",   "limit",   "min",  "max",   "threshold", "priority", "description"};
    const QStringList words = wordsOfColumn(field.name);
    const auto hasOneOf = [&words](const QSet<QString> &set) {
        return std::ranges::any_of(words, [&set](const QString &word) { return set.contains(word); });
    };
    const Type &type = field.type;
    const bool isText = type.kind() == Kind::Text || type.kind() == Kind::Other;
    const bool isWhole = type.isExactNumber() && type.scale() == 0;
    if (isText && words.endsWith("name"))
        return KeyFit::Name; // Also last_name.
    if (hasOneOf(progress) || type.kind() == Kind::Boolean || type.isNested())
        return KeyFit::Changing;
    if (identifiers.contains(words.value(words.size() - 1)))
        return KeyFit::Identifier;
    if (hasOneOf(measures) || type.isTimestamp() || (type.isNumber() && !isWhole))
        return KeyFit::Changing;
    return isText ? KeyFit::Text : type.kind() == Kind::Date ? KeyFit::Day : KeyFit::Number;
}

/// The best first; of equals, the one further left.
QList<KeyCandidate> keyCandidatesOf(const Fields &columns)
{
    QList<KeyCandidate> candidates;
    for (qsizetype column = 0; column < columns.size(); ++column) {
        if (!columns[column].name.isEmpty() && indexOf(columns, columns[column].name) == column)
            candidates.append({column, keyFitOf(columns[column])});
    }
    std::ranges::stable_sort(candidates, {}, &KeyCandidate::fit);
    return candidates.mid(0, maxKeyCandidates);
}

template <typename Predicate>
CandidateSet candidatesWhere(const QList<KeyCandidate> &candidates, Predicate isWanted)
{
    CandidateSet set = 0;
    for (qsizetype i = 0; i < candidates.size(); ++i)
        set |= CandidateSet(isWanted(candidates[i])) << i;
    return set;
}

/// Every combination, in the order in which they are preferred.
std::vector<CandidateSet> combinationsOf(const QList<KeyCandidate> &candidates)
{
    const CandidateSet changing = candidatesWhere(
        candidates, [](const KeyCandidate &candidate) { return candidate.fit == KeyFit::Changing; });
    std::vector<CandidateSet> sets((size_t(1) << candidates.size()) - 1);
    std::iota(sets.begin(), sets.end(), 1);
    std::ranges::sort(sets, {}, [changing](CandidateSet set) {
        return std::tuple(std::popcount(set & changing), std::popcount(set), set);
    });
    return sets;
}

QStringList namesIn(CandidateSet set, const QList<KeyCandidate> &candidates, const Fields &columns)
{
    QMap<qsizetype, QString> names;
    for (qsizetype i = 0; i < candidates.size(); ++i) {
        if ((set >> i & 1) != 0)
            names.insert(candidates[i].column, columns[candidates[i].column].name);
    }
    return names.values();
}

} // namespace

QStringList proposeKey(const RowSet &rows, const std::stop_token &stop)
{
    const QList<KeyCandidate> candidates = keyCandidatesOf(rows.columns());
    // Two rows that one combination confuses rule out every other that has no column in which they differ.
    // So few combinations have to be tried on the rows.
    std::vector<CandidateSet> differences;
    for (const CandidateSet set : combinationsOf(candidates)) {
        if (std::ranges::any_of(differences,
                                [set](CandidateSet differing) { return (set & differing) == 0; }))
            continue;
        const QStringList key = namesIn(set, candidates, rows.columns());
        const auto repeat = RowIndex::firstRepeat(rows, key, stop);
        if (!repeat)
            return stop.stop_requested() ? QStringList() : key;
        const TextRow first = toTextRow(rows.row(repeat->first));
        const TextRow second = toTextRow(rows.row(repeat->second));
        differences.push_back(candidatesWhere(candidates, [&](const KeyCandidate &candidate) {
            return first[candidate.column] != second[candidate.column];
        }));
    }
    return {};
}

} // namespace rowcall
