#pragma once

#include "model/table/import/workbook/workbook.h"
#include "model/table/import/workbook/xml_archive.h"

namespace rowcall {

std::unique_ptr<Workbook> openXlsx(XmlArchive archive);

} // namespace rowcall
