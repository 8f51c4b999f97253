#include "model/platform/c_locale.h"

#include <clocale>

namespace rowcall {

void keepDecimalPointInCLibrary()
{
    std::setlocale(LC_NUMERIC, "C");
}

} // namespace rowcall
