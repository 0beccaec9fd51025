# A Tk chat window that adds two numbers. It thinks for a second, and then writes a word at a time.
wm geometry . 640x420+0+0
text .log -font {Helvetica 13} -wrap word -state disabled -padx 14 -pady 10 -height 1
.log tag configure question -justify right -foreground #1d4f91 -spacing3 12
text .box -font {Helvetica 13} -height 3 -width 1
button .send -text Send -command send
grid .log - -sticky news
grid .box .send -sticky news
grid rowconfigure . 0 -weight 1
grid columnconfigure . 0 -weight 1

proc show {text {tag {}}} {
    .log configure -state normal
    .log insert end $text $tag
    .log configure -state disabled
    .log see end
}

proc send {} {
    set question [string trim [.box get 1.0 end]]
    .box delete 1.0 end
    show "$question\n" question
    set file [open asked.txt w]
    fconfigure $file -encoding utf-8
    puts -nonewline $file $question
    close $file
    if {![regexp {(\d+) \+ (\d+)} $question -> a b]} {
        after 500 {puts stderr "no sum in it"; exit 3}
        return
    }
    set wait 1000
    foreach word [list Adding them up, the answer is "[expr {$a + $b}].\n\n"] {
        after $wait [list show [string trimleft "[expr {$wait > 1000 ? " " : ""}]$word" \n]]
        incr wait 100
    }
}
