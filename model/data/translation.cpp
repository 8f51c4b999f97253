#include "model/data/error.h"
#include "model/data/wording.h"

#include <QTranslator>

namespace rowcall {
namespace {

constexpr auto translationContext = "rowcall::Tr";

struct EnglishPlurals : QTranslator
{
    EnglishPlurals()
    {
        if (!load(":/i18n/rowcall_en.qm"))
            qFatal("The English plural forms are not compiled in.");
    }
};

} // namespace

QString Tr::tr(const char *text, const char *disambiguation)
{
    return QCoreApplication::translate(translationContext, text, disambiguation);
}

QString Tr::tr(const char *text, const char *disambiguation, qint64 count)
{
    // Never destroyed, since its destructor would reach for the application, which is gone by then.
    static const auto *const plurals = new EnglishPlurals;
    // Qt chooses the form by an int. No language's choice depends on more than the last digits.
    constexpr qint64 billion = 1'000'000'000;
    const int selector = int(count < billion ? count : billion + count % billion);
    QString form = plurals->translate(translationContext, text, disambiguation, selector);
    if (form.isEmpty())
        form = QString::fromUtf8(text);
    return form.replace("%Ln", grouped(count));
}

} // namespace rowcall
