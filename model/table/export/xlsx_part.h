#pragma once

#include <QTemporaryFile>

namespace rowcall {

constexpr auto xlsxSchema = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";

class ZipWriter;

/// The XML declaration and the opening tag of a part of a workbook.
QByteArray xmlStart(const QByteArray &root, const QByteArray &schema = xlsxSchema);

/// A part of a workbook that grows with the rows. It moves to a temporary file when it becomes large.
class XlsxPart
{
public:
    explicit XlsxPart(const QByteArray &root);

    XlsxPart &operator<<(QByteArrayView xml);
    XlsxPart &operator<<(qint64 number);

    qint64 size() const { return m_written + m_unwritten.size(); }
    /// Replaces as many bytes as `xml` has. They were added in one piece.
    void overwrite(qint64 position, const QByteArray &xml);
    /// Closes the root element. This object has to live until the archive is closed.
    void addTo(ZipWriter &archive, const QByteArray &name);

private:
    void flush();
    void writeAt(qint64 position, const QByteArray &xml);

    QByteArray m_root;
    QByteArray m_unwritten;
    qint64 m_written = 0;
    QTemporaryFile m_file;
};

} // namespace rowcall
