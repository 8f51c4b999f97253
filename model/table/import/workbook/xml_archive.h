#pragma once

#include <QXmlStreamReader>

#include <functional>
#include <memory>

struct zip;

namespace rowcall {

/// A zip file of XML parts, as .xlsx and .ods workbooks are.
class XmlArchive
{
public:
    explicit XmlArchive(const QString &path);

    bool has(const QString &part) const;
    /// Calls `visit` at the start of each element of a part; it may read on. Throws if the part is missing.
    void forEachElement(const QString &part, const std::function<void(QXmlStreamReader &)> &visit) const;

private:
    std::unique_ptr<zip, void (*)(zip *)> m_zip;
};

/// Of the present element, in any namespace.
QString attributeOf(const QXmlStreamReader &xml, QStringView name);

} // namespace rowcall
