#include "model/data/wording.h"

#include "model/data/error.h"

#include <QLocale>
#include <QRegularExpression>

#include <numeric>

namespace rowcall {
namespace {

qsizetype editDistance(const QString &from, const QString &to)
{
    std::vector<qsizetype> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const QChar letter : from) {
        qsizetype diagonal = row[0]++;
        for (qsizetype i = 1; i <= to.size(); ++i) {
            const qsizetype replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
            diagonal = row[i];
            row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
        }
    }
    return row.back();
}

} // namespace

QString grouped(qint64 number)
{
    return QLocale(QLocale::English).toString(number);
}

QString durationText(qint64 microseconds)
{
    const double milliseconds = double(microseconds) / 1000;
    if (milliseconds < 999.5)
        return Tr::tr("%1 ms").arg(milliseconds, 0, 'f', milliseconds < 9.95 ? 1 : 0);
    if (milliseconds < 59'950)
        return Tr::tr("%1 s").arg(milliseconds / 1000, 0, 'f', 1);
    const qint64 seconds = qRound64(milliseconds / 1000);
    if (seconds < 3600)
        return Tr::tr("%1 min %2 s").arg(seconds / 60).arg(seconds % 60, 2, 10, QChar('0'));
    return Tr::tr("%1 h %2 min").arg(seconds / 3600).arg(seconds / 60 % 60, 2, 10, QChar('0'));
}

QString closest(const QString &word, const QStringList &candidates)
{
    QString best;
    qsizetype bestDistance = std::max<qsizetype>(2, word.size() / 3) + 1;
    for (const QString &candidate : candidates) {
        if (qAbs(candidate.size() - word.size()) >= bestDistance)
            continue;
        const qsizetype distance = editDistance(word.toLower(), candidate.toLower());
        if (distance < bestDistance) {
            best = candidate;
            bestDistance = distance;
        }
    }
    return best;
}

QString didYouMean(const QString &word, const QStringList &candidates)
{
    const QString best = closest(word, candidates);
    return best.isEmpty() ? QString() : ' ' + Tr::tr("Did you mean %1?").arg(best);
}

QString uniqueName(const QString &wanted, const QStringList &taken)
{
    QString name = wanted;
    for (int number = 2; taken.contains(name, Qt::CaseInsensitive); ++number)
        name = wanted + '_' + QString::number(number);
    return name;
}

QString abridged(const QString &text, qsizetype length)
{
    QString line = text.size() > length ? text.left(length - 1) : text;
    if (text.size() > length) {
        if (!line.isEmpty() && line.back().isHighSurrogate())
            line.chop(1);
        line += u'…';
    }
    for (QChar &letter : line) {
        if (letter.category() == QChar::Other_Control)
            letter = letter == '\n' ? u'↵' : u' ';
    }
    return line;
}

QString keyFrom(const QString &text)
{
    static const QRegularExpression others(R"(\W+)", QRegularExpression::UseUnicodePropertiesOption);
    return text.toLower().split(others, Qt::SkipEmptyParts).join('_').left(80);
}

QString comparableName(const QString &name)
{
    return keyFrom(name).remove('_');
}

QString rowCountText(qint64 count)
{
    return Tr::tr("%Ln row(s)", nullptr, count);
}

} // namespace rowcall
