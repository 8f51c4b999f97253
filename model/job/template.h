#pragma once

#include <QStringList>

namespace rowcall {

/// One {{a.b.c}} in a text.
struct Reference
{
    QStringList path;
    qsizetype position = 0;
    qsizetype length = 0;

    /// With its braces, and backticks where a name needs them.
    QString spelled() const;
    /// The task that a {{tasks.…}} reference is about, or nothing.
    QString task() const { return path.first() == "tasks" ? path.value(1) : QString(); }
    bool isInput() const { return path.first() == "input"; }
};

/// A reference that is being typed.
struct UnfinishedReference
{
    qsizetype start = 0;
    qsizetype end = 0; ///< Past the closing braces, if they follow the cursor.
    QString typed;     ///< What stands between the opening braces and the cursor.
};

std::optional<UnfinishedReference> unfinishedReferenceAt(const QString &text, qsizetype cursor);

/// A text that may hold references. Braces that no name follows are plain text.
class Template
{
public:
    /// Throws for a reference that is begun and not properly ended.
    explicit Template(QString text);
    /// Takes a broken reference for plain text.
    static Template lenient(QString text);

    const QString &text() const { return m_text; }
    const QList<Reference> &references() const { return m_references; }
    bool hasReferences() const { return !m_references.isEmpty(); }
    /// Whether the text is one reference and nothing else, apart from spaces.
    bool isOneReference() const;

    /// The text with each reference replaced by what `spell` gives for it.
    QString replaced(const std::function<QString(const Reference &)> &spell) const;

    /// Takes the references that `isText` picks for plain text.
    void dropReferences(const std::function<bool(const Reference &)> &isText)
    {
        m_references.removeIf(isText);
    }

private:
    Template(QString text, bool strict);

    QString m_text;
    QList<Reference> m_references;
};

} // namespace rowcall
