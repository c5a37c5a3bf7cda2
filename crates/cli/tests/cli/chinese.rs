//! The reports in Chinese, and how the language is chosen.

use itertools::Itertools;
use unicode_width::UnicodeWidthStr;

use crate::class::scores;
use crate::contestant::*;
use crate::mark::{banana_after, coach_with, right};
use crate::support::*;

/// No line has two of the commonest English words, unless it is a command or the compiler's.
#[track_caller]
fn assert_chinese(text: &str, parts: &[&str]) {
    parts.iter().for_each(|part| assert!(text.contains(part), "{part}: {text}"));
    for line in text.lines().filter(|line| !line.starts_with("编译警告")) {
        let is_english = |word: &&str| {
            ["the", "it", "its", "on", "of", "and", "to", "is", "with"].contains(word)
        };
        assert_eq!(line.split([' ', ':']).find(is_english), None, "{text}");
    }
}

#[test]
fn stress_speaks_chinese() {
    let wrong =
        planted("relay.c", "strength[runner] * y % p", "strength[runner] * (y ? y : 1) % p");
    let contestant = Contestant::with("main.c", wrong);
    let ran = contestant.stress("--seed 1 --lang zh");
    assert!(
        ran.out.starts_with("答案错误，")
            && ran.out.lines().last().unwrap().starts_with("下一步："),
        "{ran:?}"
    );
    let parts =
        ["评测规则：Luogu", "正确答案：", "只在这种情况下出错：y = 0", " --lang zh main.c\n"];
    assert_chinese(&(ran.err + &ran.out), &parts);

    contestant.write("main.c", program("relay.c"));
    assert_chinese(&contestant.once("--lang zh").success(), &["对拍通过", "越界检查："]);
    contestant.write("main.c", b"\xff\xfe?\0");
    contestant.once("--lang zh").assert_error(2, "错误：main.c 是 UTF-16 编码");
}

#[test]
fn a_tables_columns_line_up() {
    let ran = cli("score relay --seed 1 --time-limit 60 --lang zh -- SCRIPTED exit 3", "");
    assert_chinese(&ran.out, &["没有淘汰", "运行错误：返回值 3", "\n得分：0（满分 100）\n"]);
    let table = ran.out.lines().take(11);
    assert!(table.clone().map(UnicodeWidthStr::width).all_equal(), "{ran:?}");
    let verdicts =
        table.map(|row| row[..row.find("运行错误").or(row.find("结果")).unwrap()].width());
    assert_eq!(verdicts.dedup().count(), 1, "{ran:?}");
}

#[test]
fn a_classs_sheet_and_reports_are_chinese_but_for_the_names_of_the_columns() {
    let printing = banana_after(r#"if (!freopen("banana.in", "r", stdin)) return 9;"#);
    let coach =
        coach_with(&[("甲/banana.cpp", &right()), ("乙/banana.cpp", &printing), ("丙.zip", "PK")]);
    let ran = coach.cli("mark mock --lang zh");
    assert_chinese(
        &(ran.err.clone() + &ran.success()),
        &["不会被评测", "选手   总分", "banana: 答案正确"],
    );
    let rows = scores(&coach.path().join("marks"));
    assert_eq!(rows[0][..2], ["name", "total"]);
    assert_chinese(
        &rows[1..].concat().join("\n"),
        &["输出到了标准输出，而不是 banana.out", "没有源文件"],
    );
    assert_chinese(
        &coach.read("marks/reports/乙/banana/report.txt"),
        &["选手：乙", "只测这组：cli", "下一步："],
    );
}

#[test]
fn explain_and_contest_speak_chinese() {
    for (problem, part) in [("relay", "淘汰第 2 名 #2"), ("banana", "的子树，共 3 个结点")]
    {
        let told = cli(
            &format!("explain {problem} --lang zh"),
            fixture(&format!("{problem}/sample-1.in")),
        );
        assert_chinese(&told.success(), &[part]);
    }
    cli("contest mock --judge hydro --lang zh", "").assert_error(2, "Hydro 只能导入压缩包");
}

#[test]
#[cfg(target_os = "linux")]
fn the_systems_language_is_the_default_and_the_solvers_have_none() {
    let speaking = |locale: &str, args: &str| {
        crate::shell::shell(
            &root(),
            &format!("unset LANGUAGE LC_ALL LC_MESSAGES; LANG={locale} cli {args}"),
        )
    };
    let explain = "explain relay fixtures/relay/sample-1.in --at 0";
    for (locale, option, start) in [
        ("zh_CN.UTF-8", "", "relay，共"),
        ("zh_TW", "", "relay，共"),
        ("zh_CN.UTF-8", "--lang en", "relay, 8"),
        ("de_DE.UTF-8", "", "relay, 8"),
        ("C", "--lang zh", "relay，共"),
    ] {
        assert!(
            speaking(locale, &format!("{explain} {option}")).success().starts_with(start),
            "{locale} {option}"
        );
    }
    for args in [
        "banana fixtures/relay/sample-1.in",
        "relay absent",
        "validate relay fixtures/relay/text-crlf.in",
    ] {
        assert_eq!(speaking("zh_CN.UTF-8", &format!("{args} --lang zh")), speaking("C", args));
    }
}
