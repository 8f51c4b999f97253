#pragma once

#include "model/table/import/import_options.h"

#include <QGridLayout>
#include <QWidget>

namespace rowcall {

class Disclosure;

/// A field for each of importSettings() that applies to a file.
class ImportFields final : public QWidget
{
    Q_OBJECT

public:
    /// The first `shownCount` settings are always in view, and the others under a heading.
    ImportFields(int fieldsPerRow, qsizetype shownCount);

    void present(const QString &path, const JsonObject &options);
    void setSheets(const QStringList &sheets);

signals:
    /// An empty `value` leaves the setting open.
    void edited(const QString &key, const QString &value);

private:
    QWidget *makeField(const ImportSetting &setting);
    void showValue(const ImportSetting &setting, QWidget *field) const;
    void arrange(const QString &path);

    int m_fieldsPerRow;
    qsizetype m_shownCount;
    QGridLayout *m_shown;
    QGridLayout *m_folded;
    Disclosure *m_heading;
    QList<QWidget *> m_fields;
    JsonObject m_options;
    QStringList m_sheets;
    std::optional<FileFormat> m_format;
};

} // namespace rowcall
