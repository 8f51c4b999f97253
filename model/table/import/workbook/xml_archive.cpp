#include "model/table/import/workbook/xml_archive.h"

#include "model/data/size_limits.h"
#include "model/data/wording.h"
#include "model/table/import/workbook/sheet_cells.h"

#include <QFile>

#include <zip.h>

namespace rowcall {
namespace {

/// One part, unpacked as it is read.
class PartDevice final : public QIODevice
{
public:
    explicit PartDevice(zip_file_t *file)
        : m_file(file)
    {
        open(ReadOnly);
    }

    ~PartDevice() override { zip_fclose(m_file); }
    bool isSequential() const override { return true; }

protected:
    qint64 readData(char *data, qint64 size) override { return zip_fread(m_file, data, zip_uint64_t(size)); }
    qint64 writeData(const char *, qint64) override { return -1; }

private:
    zip_file_t *m_file;
};

} // namespace

XmlArchive::XmlArchive(const QString &path)
    : m_zip(zip_open(QFile::encodeName(path).constData(), ZIP_RDONLY, nullptr), zip_discard)
{
    if (!m_zip)
        throw Error(
            Tr::tr("It cannot be read as a workbook. It may be damaged, or be another kind of file."));
}

bool XmlArchive::has(const QString &part) const
{
    return zip_name_locate(m_zip.get(), qUtf8Printable(part), ZIP_FL_NOCASE) >= 0;
}

void XmlArchive::forEachElement(const QString &part,
                                const std::function<void(QXmlStreamReader &)> &visit) const
{
    zip_file_t *file = zip_fopen(m_zip.get(), qUtf8Printable(part), ZIP_FL_NOCASE);
    if (!file)
        throw damagedWorkbook(Tr::tr("Its part %1 is missing.").arg(part));
    PartDevice device(file);
    zip_stat_t facts{};
    zip_stat(m_zip.get(), qUtf8Printable(part), ZIP_FL_NOCASE, &facts);
    if (facts.size > limits::importBytes)
        throw Error(Tr::tr("Unpacked, %1 has %Ln byte(s); the limit is %2.", nullptr, qint64(facts.size))
                        .arg(part, grouped(limits::importBytes)));
    QXmlStreamReader xml(&device);
    while (!xml.atEnd()) {
        if (xml.readNext() == QXmlStreamReader::StartElement)
            visit(xml);
    }
    if (xml.hasError())
        throw damagedWorkbook(Tr::tr("Its part %1 cannot be read: %2").arg(part, xml.errorString()));
}

QString attributeOf(const QXmlStreamReader &xml, QStringView name)
{
    for (const QXmlStreamAttribute &candidate : xml.attributes()) {
        if (candidate.name() == name)
            return candidate.value().toString();
    }
    return {};
}

} // namespace rowcall
