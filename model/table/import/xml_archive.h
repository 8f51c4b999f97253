#pragma once

#include <QXmlStreamReader>

#include <functional>
#include <memory>

struct zip;

namespace rowcall {

/// A zip file of XML parts, as an .xlsx workbook is.
class XmlArchive
{
public:
    explicit XmlArchive(const QString &path);

    /// Calls `visit` at the start of each element of a part; it may read on. A part that is missing has none.
    void forEachElement(const QString &part, const std::function<void(QXmlStreamReader &)> &visit) const;

private:
    std::unique_ptr<zip, void (*)(zip *)> m_zip;
};

} // namespace rowcall
