#pragma once

#include <QStringList>

namespace rowcall {

/// 12345 as "12,345".
QString grouped(qint64 number);

/// "1 row", "1,200 rows".
QString rowCountText(qint64 count);

/// "0.8 ms", "1.2 s", "3 min 05 s".
QString durationText(qint64 microseconds);

/// The candidate that `word` is most likely a slip for, or nothing if none is near.
QString closest(const QString &word, const QStringList &candidates);

/// " Did you mean x?", or nothing if no candidate is near.
QString didYouMean(const QString &word, const QStringList &candidates);

/// `wanted`, or the first of wanted_2, wanted_3, … that `taken` lacks in any letter case.
QString uniqueName(const QString &wanted, const QStringList &taken);

/// `text` on one line, cut to `length` characters with an ellipsis.
QString abridged(const QString &text, qsizetype length);

/// Text as a key: lower case, with _ for anything but letters and digits.
QString keyFrom(const QString &text);

/// Equal for names that differ only in letter case, spacing and punctuation.
QString comparableName(const QString &name);

} // namespace rowcall
