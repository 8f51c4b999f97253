#pragma once

namespace rowcall {

/// Makes the field or cell that is being typed in hand over its text. Every command and every button does so
/// before it acts. Apart from those, only code that takes a field away has to.
void finishTyping();

} // namespace rowcall
