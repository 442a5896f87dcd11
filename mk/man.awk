# Turns a page of docs/ into a manual page: awk -v page=NAME.SECTION -v version=V -v tools='A B'.
# It knows the Markdown that those pages use: headings, paragraphs, lists, tables and code blocks.

# Runs in the C locale, so UTF-8 arrives as bytes, and roff wants code points.
function roff(text,    out, i, c, code, more) {
    out = ""
    for (i = 1; i <= length(text); i++) {
        c = substr(text, i, 1)
        code = byte[c]
        if (code >= 192) {
            more = code >= 240 ? 3 : code >= 224 ? 2 : 1
            for (code %= 2 ^ (6 - more); more > 0; more--)
                code = code * 64 + byte[substr(text, ++i, 1)] % 64
            c = sprintf("\\[u%04X]", code)
        } else if (c in special) {
            c = special[c]
        }
        out = out c
    }
    return out
}

function link(label, target,    name) {
    if (target !~ /^[a-z0-9-]+\.md/)
        return label
    name = substr(target, 1, index(target, ".") - 1)
    name = index(" " tools " ", " " name " ") ? name "(1)" : "typein-" name "(7)"
    if (!(name in linked))
        see_also = see_also (see_also == "" ? "" : ", ") name
    linked[name] = 1
    return label ~ /\.md$/ ? name : label " in " name
}

function prose(text,    out, middle) {
    for (out = ""; match(text, /\[[^]]*\]\([^)]*\)/); text = substr(text, RSTART + RLENGTH)) {
        middle = index(substr(text, RSTART), "](") + RSTART - 1
        out = out substr(text, 1, RSTART - 1)
        out = out link(substr(text, RSTART + 1, middle - RSTART - 1), \
                       substr(text, middle + 2, RSTART + RLENGTH - middle - 3))
    }
    text = roff(out text)
    while (sub(/\*\*/, bold ? "\\fR" : "\\fB", text))
        bold = !bold
    return text
}

function inline(text,    out, start, fence, end) {
    for (out = ""; (start = index(text, "`")) > 0;) {
        fence = substr(text, start, 2) == "``" ? "``" : "`"
        out = out prose(substr(text, 1, start - 1))
        text = substr(text, start + length(fence))
        end = index(text fence, fence)
        out = out "\\fB" roff(substr(text, 1, end - 1)) "\\fR"
        text = substr(text, end + length(fence))
    }
    return out prose(text)
}

# One source line a word, more or less: roff fills them again, and mandoc likes them short.
function put(text,    count, words, i, line) {
    count = split(text, words, " ")
    for (i = 1; i <= count; i++) {
        if (line != "" && length(line words[i]) > 70) {
            print "\\&" line
            line = ""
        }
        line = line (line == "" ? "" : " ") words[i]
    }
    if (line != "")
        print "\\&" line
}

function flush() {
    put(inline(pending))
    pending = ""
}

function block(macro) {
    flush()
    if (!in_section)
        print ".SH DESCRIPTION"
    else if (macro == ".PP" && at_heading)
        macro = ""
    if (macro != "" && (in_section || macro != ".PP"))
        print macro
    in_section = 1
    at_heading = 0
}

# A table becomes a tagged list, which fits any width: the first cell, then the others by name.
function table_row(row,    cells, count, i) {
    gsub(/\\\|/, "\001", row)
    count = split(row, cells, "|") - 1
    for (i = 2; i <= count; i++) {
        gsub(/\001/, "|", cells[i])
        gsub(/^ +| +$/, "", cells[i])
    }
    if (!in_table) {
        for (i = 2; i <= count; i++)
            heads[i] = cells[i]
    } else if (cells[2] !~ /^:?-+:?$/) {
        block(".TP")
        print "\\&" inline(cells[2])
        for (i = 3; i <= count; i++) {
            if (cells[i] != "")
                pending = pending (pending == "" ? "" : "; ") (count > 3 ? heads[i] ": " : "") cells[i]
        }
        if (pending == "")
            print "\\&"
    }
    in_table = 1
}

BEGIN {
    for (i = 1; i < 256; i++)
        byte[sprintf("%c", i)] = i
    special["\\"] = "\\e"
    special["-"] = "\\-"
    special["'"] = "\\(aq"
    special["`"] = "\\(ga"
    special["\""] = "\\(dq"
    name = substr(page, 1, length(page) - 2)
}

NR == 1 {
    title = substr($0, 3)
    sub("^" name ": *", "", title)
    printf ".TH %s %s 2026-12-25 \"typein %s\"\n", toupper(name), substr(page, length(page)), version
    print ".SH NAME\n" roff(name) " \\- " inline(title)
    next
}

/^ *```/ {
    if (!in_code && !in_section && page ~ /1$/ && !synopses++)
        print ".SH SYNOPSIS"
    else if (!in_code)
        block(".PP")
    print in_code ? ".fi\n.RE" : ".RS 4\n.nf"
    in_code = !in_code
    next
}

in_code {
    sub(/ +$/, "")
    print "\\&" roff($0)
    next
}

/^\|/ {
    table_row($0)
    next
}

{ in_table = 0 }

/^##/ {
    flush()
    heading = $0
    sub(/^#+ */, "", heading)
    print (/^###/ ? ".SS " inline(heading) : ".SH " inline(toupper(heading)))
    in_section = at_heading = 1
    next
}

/^ *(-|[0-9]+\.) / {
    block(".IP " ($1 == "-" ? "\\(bu" : $1) " 3")
    sub(/^ *[^ ]+ /, "")
    pending = $0
    next
}

/^$/ || /^!\[/ {
    flush()
    next
}

{
    if (pending == "")
        block(".PP")
    pending = pending " " $0
}

END {
    flush()
    if (see_also != "")
        print ".SH SEE ALSO"
    put(roff(see_also))
}
