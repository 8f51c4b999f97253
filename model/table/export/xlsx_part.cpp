#include "model/table/export/xlsx_part.h"

#include "model/data/error.h"
#include "model/table/export/zip_writer.h"

#include <array>
#include <charconv>

namespace rowcall {

namespace {

constexpr qsizetype maxUnwrittenBytes = 2'000'000;

} // namespace

QByteArray xmlStart(const QByteArray &root, const QByteArray &schema)
{
    return R"(<?xml version="1.0" encoding="UTF-8" standalone="yes"?>)"
           "\n<"
           + root + R"( xmlns=")" + schema + R"(">)";
}

XlsxPart::XlsxPart(const QByteArray &root)
    : m_root(root)
    , m_unwritten(xmlStart(root))
{
}

XlsxPart &XlsxPart::operator<<(QByteArrayView xml)
{
    m_unwritten.append(xml);
    if (m_unwritten.size() >= maxUnwrittenBytes)
        flush();
    return *this;
}

XlsxPart &XlsxPart::operator<<(qint64 number)
{
    std::array<char, 20> digits;
    return *this << QByteArrayView(digits.data(),
                                   std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
}

void XlsxPart::overwrite(qint64 position, const QByteArray &xml)
{
    if (position < m_written)
        writeAt(position, xml);
    else
        m_unwritten.replace(position - m_written, xml.size(), xml);
}

void XlsxPart::addTo(ZipWriter &archive, const QByteArray &name)
{
    *this << "</" << m_root << ">";
    if (m_written == 0) {
        archive.add(name, m_unwritten);
    } else {
        flush();
        archive.addFile(name, m_file.fileName());
    }
}

void XlsxPart::flush()
{
    writeAt(m_written, m_unwritten);
    m_written += m_unwritten.size();
    m_unwritten.resize(0);
}

void XlsxPart::writeAt(qint64 position, const QByteArray &xml)
{
    const bool isOpen = m_file.isOpen() || m_file.open();
    if (!isOpen || !m_file.seek(position) || m_file.write(xml) != xml.size() || !m_file.flush())
        throw Error(m_file.errorString());
}

} // namespace rowcall
