#include "views/code/highlighter.h"

#include "model/sql/keywords.h"
#include "model/sql/lexer.h"
#include "views/theme/theme.h"

#include <Qsci/qscilexercustom.h>
#include <Qsci/qscilexerpython.h>
#include <Qsci/qsciscintilla.h>

namespace rowcall {
namespace {

// Past this, splitting the text after each key would be felt.
constexpr int maxHighlightedBytes = 500'000;

class SqlHighlighter final : public QsciLexerCustom
{
public:
    enum Style { Plain, Comment, Keyword, String, Number, Marker };

    SqlHighlighter(QObject *parent, bool isSql)
        : QsciLexerCustom(parent)
        , m_isSql(isSql)
    {
    }

    const char *language() const override { return "SQL"; }
    QString description(int style) const override
    {
        return style <= Marker ? QString::number(style) : QString();
    }
    bool caseSensitive() const override { return false; }

    void styleText(int start, int end) override
    {
        if (!m_isSql || end > maxHighlightedBytes) {
            startStyling(start);
            setStyling(end - start, Plain);
            return;
        }
        // What a character is depends on all the text before it.
        startStyling(0);
        for (const Token &token : tokenize(editor()->text(0, end)))
            setStyling(int(token.text.toUtf8().size()), styleOf(token));
    }

private:
    static Style styleOf(const Token &token)
    {
        switch (token.type) {
        case Token::Comment:
            return Comment;
        case Token::String:
            return String;
        case Token::Number:
            return Number;
        case Token::Marker:
            return Marker;
        default:
            return token.type == Token::Word && isSqlKeyword(token.text) ? Keyword : Plain;
        }
    }

    bool m_isSql;
};

void paintStyles(QsciLexer *lexer, Tone tone, std::initializer_list<int> styles)
{
    for (const int style : styles)
        lexer->setColor(theme::color(tone), style);
}

} // namespace

QsciLexer *createHighlighter(Language language, QObject *parent)
{
    using Python = QsciLexerPython;
    QsciLexer *lexer = language == Language::Python ? static_cast<QsciLexer *>(new Python(parent))
                                                    : new SqlHighlighter(parent, language == Language::Sql);
    // Scintilla knows fonts by family and point size only.
    QFont font(QFontInfo(theme::codeFont()).family());
    font.setPointSizeF(9.75);
    lexer->setDefaultFont(font);
    lexer->setDefaultPaper(theme::color(Tone::Surface));
    lexer->setDefaultColor(theme::color(Tone::Text));
    lexer->setFont(font);
    lexer->setPaper(theme::color(Tone::Surface));
    lexer->setColor(theme::color(Tone::Text));
    if (language == Language::Python) {
        paintStyles(lexer, Tone::Muted, {Python::Comment, Python::CommentBlock});
        paintStyles(lexer, Tone::Accent, {Python::Keyword, Python::Decorator});
        paintStyles(lexer, Tone::Warning, {Python::Number});
        paintStyles(lexer, Tone::Success,
                    {Python::DoubleQuotedString, Python::SingleQuotedString, Python::TripleSingleQuotedString,
                     Python::TripleDoubleQuotedString, Python::DoubleQuotedFString,
                     Python::SingleQuotedFString, Python::TripleSingleQuotedFString,
                     Python::TripleDoubleQuotedFString, Python::UnclosedString});
    } else {
        paintStyles(lexer, Tone::Muted, {SqlHighlighter::Comment});
        paintStyles(lexer, Tone::Accent, {SqlHighlighter::Keyword});
        paintStyles(lexer, Tone::Success, {SqlHighlighter::String});
        paintStyles(lexer, Tone::Warning, {SqlHighlighter::Number, SqlHighlighter::Marker});
        lexer->setPaper(theme::color(Tone::WarningFill), SqlHighlighter::Marker);
    }
    return lexer;
}

} // namespace rowcall
