#include "model/data/file_names.h"

#include <QRegularExpression>

namespace rowcall {

QString withoutForbiddenLetters(QString text)
{
    for (QChar &letter : text) {
        if (letter < u' ' || QStringView(uR"(<>:"/\|?*)").contains(letter))
            letter = u'-';
    }
    return text;
}

QString portableFileName(const QString &name)
{
    static const QRegularExpression device(R"(\A(con|prn|aux|nul|(?:com|lpt)[0-9¹²³])(?= *(\.|\z)))",
                                           QRegularExpression::CaseInsensitiveOption);
    QString portable = withoutForbiddenLetters(name);
    for (qsizetype end = portable.size(); end > 0 && (portable[end - 1] == '.' || portable[end - 1] == ' ');
         --end)
        portable[end - 1] = '-';
    return portable.replace(device, R"(\1-)");
}

} // namespace rowcall
