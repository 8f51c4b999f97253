#pragma once

#include "model/table/import/workbook/sheet_cells.h"

#include <QtEndian>

namespace rowcall {

/// The container of an .xls workbook: named streams in chains of sectors, as [MS-CFB] describes it.
class CompoundFile
{
public:
    static bool isOne(const QString &path);
    explicit CompoundFile(const QString &path);

    /// Nothing if there is no such stream.
    std::optional<QByteArray> stream(const QString &name) const;

private:
    QByteArrayView sectors() const;
    QByteArray chain(quint32 first) const;

    QByteArray m_file;
    qsizetype m_sectorSize = 0;
    QByteArray m_nextSectors;
};

/// Throws if `bytes` ends before that.
QByteArrayView bytesAt(QByteArrayView bytes, qsizetype offset, qsizetype size);

template <typename Number>
Number littleEndianAt(QByteArrayView bytes, qsizetype offset)
{
    return qFromLittleEndian<Number>(bytesAt(bytes, offset, sizeof(Number)).data());
}

QString textOfUtf16(QByteArrayView littleEndian);

} // namespace rowcall
