"""Telling a chat app's own wording, in English and Chinese, from what is said in it."""

import re

_VERBS = (
    "thinking|typing|loading|searching|generating|working|processing|analy[sz]ing|reasoning|writing"
    "|responding|waiting|reading|connecting|transcribing|listening|recording"
)
_WORK = "(?:深度)?思考|生成|加载|搜索|处理|输入|分析|识别|转写|聆听"
_DOTS = r"[\s.。…·•●○⋯▌▍▋█|_]"
_LABEL = re.compile(
    rf"{_DOTS}*"
    rf"|\W*(?:thinking|typing|loading|generating|please wait|one moment|just a moment){_DOTS}*"
    rf"|\W*(?:\S+ ){{1,2}}is (?:typing|thinking)(?: ?(?:…|\.\.\.))?"
    rf"|\W*(?:{_VERBS})(?: \S+){{0,4}}? ?(?:…|\.\.\.)\s*"
    rf"|\W*(?:请稍[候等后]|(?:{_WORK})中){_DOTS}*"
    rf"|\W*(?:对方)?正在(?:{_WORK})中?(?:\w{{0,8}}(?:…|\.\.\.))?{_DOTS}*",
    re.IGNORECASE,
)


def is_waiting(text: str) -> bool:
    """Blank text, dots, a cursor, or a label such as "Thinking…"."""
    text = text.strip()
    return len(text) < 80 and _LABEL.fullmatch(text) is not None


def _any_of(*patterns: str) -> re.Pattern[str]:
    # OCR reads an icon before a label as a stray character or two.
    return re.compile(
        rf"\W*(?:\S{{1,2}}\s+|[^A-Za-z](?=[A-Z]))?\W*(?:{'|'.join(patterns)})", re.IGNORECASE
    )


_STEP = _any_of(
    rf"(?:{_VERBS}|looking|fetching|retrieving|running|calling|using|executing|planning|gathering"
    r"|preparing|querying|browsing|checking|finding|invoking|consulting)\b",
    r"(?:used|searched|called|ran|executed|fetched|retrieved|analy[sz]ed|viewed|worked for)\b",
    r"(?:read|found) \d|.{0,20}\b\d+ (?:references?|sources?|results?|tools?|steps?|files?)\W*\S?$",
    r"(?:tool|function)(?: calls?| results?| use)?\b|.{0,12}context (?:used|items?)\b",
    r".{0,30}\b(?:generating|is thinking|is typing)\b",
    r"正在|已(?:搜索|阅读|调用|找到|完成|使用|浏览)|参考.{0,4}\d|调用|.{0,6}(?:搜索|生成|加载|处理)中",
)
_REASONING = _any_of(
    r"(?:(?:has|show|hide|view|deep|done|finished|completed|model) ?)?"
    r"(?:thinking|thoughts?|reason(?:ing|ed))"
    r"(?: ?(?:for|process|completed?|steps|content|finished)\b.{0,24}|\W.{0,10})?$",
    r"think>|.{0,4}(?:思考|推理|思维链).{0,14}$",
)
_REASONING_END = re.compile(r"</ ?think|done thinking|end of (?:thinking|thought)", re.IGNORECASE)
_MUSING = re.compile(
    r"\bthe ?user\b|^\W*(?:okay|ok|hmm|alright), (?:so|let|the|i)\b|\b(?:i|we) (?:need to|should)\b"
    r"|用户(?:问|想|让|说|发|的|要|在|提|询|需)|^嗯[，,]|我(?:需要|应该|得)",
    re.IGNORECASE,
)
_SOURCES = _any_of(
    r"(?:\d+ ?)?(?:sources?|sourced from|citations?|references|related(?: questions)?"
    r"|search results|follow.?ups?(?: questions)?|suggest(?:ed|ions)(?: \w+){0,2}"
    r"|learn more)\W*\d*\W*$",
    r"(?:参考(?:资料|来源|文献)|来源|引用|相关问题|推荐问题|猜你想问|你可能想问)\W*\d*\W*$",
)
_BUTTON = (
    "copy(?: code)?|copied|retry|regenerate(?: response)?|share|stop(?: generating| responding)?"
    "|cancel|like|dislike|send|edit|delete|复制(?:代码)?|重试|重新生成|分享|(?:停止|终止)(?:生成|回答)?|发送"
)
_BUTTONS = re.compile(rf"(?:\W*(?:{_BUTTON}))+\W*", re.IGNORECASE)
_NOTICE = _any_of(
    rf"(?:{_BUTTON})(?:\W+\S{{0,2}}\W*(?:{_BUTTON}))*\W*$",
    r".{0,40}\d ?(?:tok(?:en)?s?\b|t/s|tps\b|ms\b)",
    r"(?:tokens?|prefill|decode|cost|elapsed|ttft)\b.*\d",
    r"\d+(?:\.\d+)? ?s(?:ec(?:ond)?s?)?$|.{0,24}\b\d{1,2}:\d\d(?::\d\d)? ?(?:[ap]m)?\W*\S?$",
    r"(?:just now|now|today|delivered|sent|seen|.{1,12} ago|刚刚|已读|已发送|已送达)$",
    r"powered by|was this\b.*\b(?:helpful|useful)",
    r".*\b(?:can|may) (?:make mistakes|be (?:inacc|incorr))",
    r"ai.generated|.{0,6}由 ?a[il] ?生成|.{0,8}(?:耗时|用时).{0,3}\d",
)
_PLACEHOLDER = _any_of(
    r"\w? ?(?:ask|type|enter|send|input|write|say|add) ?(?:an?|your|me|new)? ?"
    r"(?:any\w+|something|mes+ages?|questions?|prompt|query|text|reply|follow|here)(?:\W.{0,44})?$",
    r"(?:ask|message|reply to|chat with|talk to)(?: \S+){0,2}\W*$|ask \w+ or \w+",
    r"(?:your|\w+ a) (?:message|question)\W*$",
    r"(?:ask|type|enter|send|input|write|message|reply|start typing).{0,40}(?:…|\.\.)\W*$",
    r"请?输入|发消息|发送消息|.{1,16}送消息|有问题|.{0,8}尽管问|问我|询问|说点|问点|按住",
)
_SPEAKER = re.compile(
    r"\W*(?:[\w.-]+ ?){1,3}\W{0,2}[:：>›»]\W*|\W*\w+;|\W*(?:assistant|bot|ai|answer|助手)\W*", re.I
)
_PROGRAMS = re.compile(
    r"(?:python3?|node|npm|npx|pnpm|yarn|pip3?|uvx?|cargo|go run|docker|git|cd|ls|cat|export|source"
    r"|sudo|brew|ollama|clear|exit|quit|bash|sh|vim?|nvim|poetry|dotnet|java|curl)\b"
)
_EVERYDAY = re.compile(
    r"\b(?:hi|hey|hello|thanks?|what|who|why|how|when|where|which|is|are|can|do|tell|write|explain"
    r"|give|show|please|the|an?|me|my|you|i|of|to|in|for|about|this|with)\b|[?？]|[㐀-鿿]{2}",
    re.IGNORECASE,
)


def is_step(text: str) -> bool:
    """Such as "Searching the web" or "Used 2 references"."""
    return _STEP.match(text) is not None


def is_reasoning_heading(text: str) -> bool:
    return _REASONING.match(text) is not None and not ends_reasoning(text)


def ends_reasoning(text: str) -> bool:
    return _REASONING_END.search(text) is not None


def is_musing(text: str) -> bool:
    """Whether it reads like a model that talks to itself."""
    return _MUSING.search(text) is not None


def is_sources_heading(text: str) -> bool:
    return _SOURCES.match(text) is not None


def is_button(text: str) -> bool:
    return _BUTTONS.fullmatch(text) is not None


def is_notice(text: str) -> bool:
    """A button, a time, a count of tokens or a disclaimer."""
    return _NOTICE.match(text) is not None


def is_placeholder(text: str) -> bool:
    """What an empty input box says."""
    return _PLACEHOLDER.match(text) is not None


def is_speaker(text: str) -> bool:
    """A name or a prompt, such as "Assistant:"."""
    return _SPEAKER.fullmatch(text) is not None


def is_prompt(text: str) -> bool:
    """What a terminal program shows while it waits, such as ">>>" or "You:"."""
    return (
        re.fullmatch(
            r"\W{0,2}(?:you|user|human|me|q|用户|你)\W{1,3}|.{0,24}[>❯›$%] ?\W?", text, re.I
        )
        is not None
    )


def is_everyday(text: str) -> bool:
    """Whether a person would say it, where a command or a setting might also be typed."""
    said = re.sub(r"^(?:\S*\s?[$%#>❯›➜λ]+\s*)+", "", text)
    if quoted := re.search(r"""["“']([^"”']{2,} [^"”']+)""", said):
        return not said.startswith(("git", "export", "echo")) and is_everyday(quoted[1])
    if _PROGRAMS.match(said) or said.startswith(("/", "./")):
        return False
    plain = [word for word in said.split() if not re.search(r"^-|[/=_]|\w\.\w", word)]
    return bool(_EVERYDAY.search(" ".join(plain))) or len(plain) >= max(3, len(said.split()))
