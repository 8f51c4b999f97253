#include "model/table/import/text_file.h"

#include "model/data/error_codes.h"
#include "model/data/files.h"
#include "model/data/size_limits.h"
#include "model/table/import/import_notice.h"

#include <QStringDecoder>

namespace rowcall {

namespace {

/// DuckDB wants one kind of line end throughout.
bool hasUniformLineEnds(QByteArrayView text)
{
    if (!text.contains('\r'))
        return true;
    qsizetype pairs = 0;
    for (qsizetype at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1), ++pairs) {
        if (at == 0 || text[at - 1] != '\r')
            return false;
    }
    return text.count('\r') == pairs;
}

} // namespace

SheetText readDelimitedFile(const QString &path, ImportOptions &options)
{
    SheetText sheet{readFile(path, limits::importBytes)};
    QByteArray &text = sheet.text;
    if (options.encoding.isEmpty())
        options.encoding = QStringConverter::nameForEncoding(
            QStringConverter::encodingForData(text).value_or(QStringConverter::Utf8));
    QStringDecoder decoder(qPrintable(options.encoding), QStringConverter::Flag::Stateless);
    if (!decoder.isValid())
        throw Error(Tr::tr("There is no encoding called %1.").arg(options.encoding));
    const bool isUtf8 = QByteArray(decoder.name()) == "UTF-8";
    if (!isUtf8)
        text = QString(decoder(text)).toUtf8();
    if (decoder.hasError() || !text.isValidUtf8() || text.contains('\0')) {
        throw ImportProblem(Error(Tr::tr("The file is not %1 text. Choose its encoding; Excel on Windows "
                                         "saves CSV as windows-1252.")
                                      .arg(options.encoding),
                                  Remedy::ChooseEncoding),
                            {{Tr::tr("Read it as Windows-1252"), "encoding", "windows-1252"}});
    }
    sheet.isAsStored = isUtf8 && hasUniformLineEnds(text);
    if (text.startsWith("\xEF\xBB\xBF"))
        text.remove(0, 3);
    // Excel's way to name the separator.
    if (text.startsWith("sep=") && text.size() > 5 && (text[5] == '\n' || text[5] == '\r')) {
        options.separator = options.separator == 0 ? text[4] : options.separator;
        text.remove(0, 5);
    }
    return sheet;
}

} // namespace rowcall
