#include "views/grid/type_box.h"

#include "model/table/table_edits.h"

namespace rowcall {

TypeBox::TypeBox(const Type &current)
    : m_types(choosableTypes())
{
    addItems(namesOf(m_types));
    setAccessibleName(tr("Type"));
    setMaxVisibleItems(2 * count());
    setType(current);
}

void TypeBox::setType(const Type &type)
{
    if (type.kind() != Kind::Null && std::ranges::find(m_types, type, &Field::type) == m_types.end()) {
        m_types.append({type.sqlName().toLower(), type});
        addItem(m_types.last().name);
    }
    setCurrentIndex(int(std::ranges::find(m_types, type, &Field::type) - m_types.begin()));
}

} // namespace rowcall
