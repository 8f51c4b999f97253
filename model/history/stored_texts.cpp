#include "model/history/stored_texts.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QVariant>

namespace rowcall {

QString textsToCell(const QStringList &texts)
{
    return texts.isEmpty() ? QString()
                           : QJsonDocument(QJsonArray::fromStringList(texts)).toJson(QJsonDocument::Compact);
}

QStringList textsFromCell(const QString &cell)
{
    return cell.isEmpty() ? QStringList() : QJsonDocument::fromJson(cell.toUtf8()).toVariant().toStringList();
}

} // namespace rowcall
