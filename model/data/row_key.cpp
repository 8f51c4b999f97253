#include "model/data/row_key.h"

namespace rowcall {

SharedColumns::SharedColumns(const QStringList &leftNames, const QStringList &rightNames)
{
    for (qsizetype l = 0; l < leftNames.size(); ++l) {
        for (qsizetype r = 0; r < rightNames.size(); ++r) {
            if (leftNames[l].compare(rightNames[r], Qt::CaseInsensitive) == 0) {
                left << l;
                right << r;
            }
        }
    }
}

QByteArray rowKey(const TextRow &row, const QList<qsizetype> &columns)
{
    // The two separators cannot occur in UTF-8.
    QByteArray key;
    for (const qsizetype column : columns)
        key += row[column] ? row[column]->toUtf8() + '\xff' : QByteArray(1, '\xfe');
    return key;
}

} // namespace rowcall
