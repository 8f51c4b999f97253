#include "model/table/import/workbook/compound_file.h"

#include "model/data/files.h"
#include "model/data/size_limits.h"

#include <QFile>

namespace rowcall {

namespace {

// Offsets in the file's header.
constexpr qsizetype sectorShiftAt = 30;
constexpr qsizetype directoryAt = 48;
constexpr qsizetype smallTableAt = 60;
constexpr qsizetype moreTablesAt = 68;
constexpr qsizetype firstTablesAt = 76;
constexpr qsizetype compoundHeaderSize = 512;

// Offsets in an entry of the directory.
constexpr qsizetype nameSizeAt = 64;
constexpr qsizetype firstSectorAt = 116;
constexpr qsizetype streamSizeAt = 120;
constexpr qsizetype directoryEntrySize = 128;

constexpr quint32 lastSectorNumber = 0xFFFFFFFA;
constexpr qsizetype smallSectorSize = 64;
constexpr qsizetype smallestLargeStream = 4096;

Error cutShort()
{
    return damagedWorkbook(Tr::tr("Some of it is missing."));
}

QByteArray followChain(QByteArrayView sectors, qsizetype sectorSize, QByteArrayView nextSectors,
                       quint32 first)
{
    QByteArray bytes;
    for (quint32 sector = first; sector <= lastSectorNumber;
         sector = littleEndianAt<quint32>(nextSectors, qsizetype(sector) * 4)) {
        // A chain that is longer than the file goes round in a circle.
        if (bytes.size() > sectors.size())
            throw cutShort();
        bytes += bytesAt(sectors, sector * sectorSize, sectorSize);
    }
    return bytes;
}

} // namespace

bool CompoundFile::isOne(const QString &path)
{
    QFile file(path);
    return file.open(QIODevice::ReadOnly) && file.read(8) == "\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1";
}

CompoundFile::CompoundFile(const QString &path)
    : m_file(readFile(path, limits::importBytes))
    , m_sectorSize(littleEndianAt<quint16>(m_file, sectorShiftAt) == 12 ? 4096 : 512)
{
    QByteArray tables = bytesAt(m_file, firstTablesAt, compoundHeaderSize - firstTablesAt).toByteArray();
    // Not every writer fills the last sector.
    m_file.append((m_sectorSize - m_file.size() % m_sectorSize) % m_sectorSize, '\0');
    for (auto more = littleEndianAt<quint32>(m_file, moreTablesAt);
         more <= lastSectorNumber && tables.size() < m_file.size();) {
        const QByteArrayView sector = bytesAt(sectors(), more * m_sectorSize, m_sectorSize);
        tables += sector.chopped(4);
        more = littleEndianAt<quint32>(sector, m_sectorSize - 4);
    }
    for (qsizetype at = 0; at < tables.size() && m_nextSectors.size() < m_file.size(); at += 4) {
        if (const auto sector = littleEndianAt<quint32>(tables, at); sector <= lastSectorNumber)
            m_nextSectors += bytesAt(sectors(), sector * m_sectorSize, m_sectorSize);
    }
}

QByteArrayView CompoundFile::sectors() const
{
    return QByteArrayView(m_file).sliced(m_sectorSize);
}

QByteArray CompoundFile::chain(quint32 first) const
{
    return followChain(sectors(), m_sectorSize, m_nextSectors, first);
}

std::optional<QByteArray> CompoundFile::stream(const QString &name) const
{
    const QByteArray directory = chain(littleEndianAt<quint32>(m_file, directoryAt));
    for (qsizetype at = 0; at < directory.size(); at += directoryEntrySize) {
        const QByteArrayView entry = bytesAt(directory, at, directoryEntrySize);
        // The size counts a NUL.
        if (littleEndianAt<quint16>(entry, nameSizeAt) != 2 * (name.size() + 1)
            || textOfUtf16(entry.first(2 * name.size())).compare(name, Qt::CaseInsensitive) != 0)
            continue;
        const auto first = littleEndianAt<quint32>(entry, firstSectorAt);
        const auto size = littleEndianAt<quint32>(entry, streamSizeAt);
        // Small streams are packed into that of the first entry, in small sectors with a table of their own.
        QByteArray bytes =
            size >= smallestLargeStream
                ? chain(first)
                : followChain(chain(littleEndianAt<quint32>(directory, firstSectorAt)), smallSectorSize,
                              chain(littleEndianAt<quint32>(m_file, smallTableAt)), first);
        bytes.truncate(size);
        return bytes;
    }
    return std::nullopt;
}

QByteArrayView bytesAt(QByteArrayView bytes, qsizetype offset, qsizetype size)
{
    if (offset + size > bytes.size())
        throw cutShort();
    return bytes.sliced(offset, size);
}

QString textOfUtf16(QByteArrayView littleEndian)
{
    QString text(littleEndian.size() / 2, Qt::Uninitialized);
    qFromLittleEndian<quint16>(littleEndian.data(), text.size(), text.data());
    return text;
}

} // namespace rowcall
