#pragma once

#include "model/table/import/workbook/workbook.h"
#include "model/table/import/workbook/xml_archive.h"

namespace rowcall {

/// OpenDocument, as LibreOffice saves it.
std::unique_ptr<Workbook> openOds(XmlArchive archive);

} // namespace rowcall
