#pragma once

namespace rowcall {

/// Makes the C library read and write numbers with a point. Qt gives it the user's locale, under which other
/// libraries would put 217,25 into files and SQL. QLocale is not affected. To be called right after the
/// application object is made, before any other thread starts.
void keepDecimalPointInCLibrary();

} // namespace rowcall
