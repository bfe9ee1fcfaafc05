"""Every word on the screen, in English and Japanese. After a change, run `tools/make_font.py`."""

import os

import pygame

LANGUAGES = ("en", "ja")

WORDS = {
    "title": ("Janken", "じゃんけん"),
    "rock": ("Rock", "グー"),
    "paper": ("Paper", "パー"),
    "scissors": ("Scissors", "チョキ"),
    "other": ("No throw", "その他"),
    "you": ("You", "あなた"),
    "left": ("Left", "左"),
    "right": ("Right", "右"),
    "learner": ("Learner", "学習型"),
    "random": ("Random", "ランダム"),
    "robot": ("Robot", "ロボット"),
    # Menus
    "menu_match": ("Play", "あそぶ"),
    "menu_keyboard": ("Play by keyboard", "キーボードであそぶ"),
    "menu_opponent": ("Opponent: {}", "相手：{}"),
    "menu_duel": ("Two players", "ふたりで対戦"),
    "menu_drill": ("Atodashi drill", "後出しドリル"),
    "menu_teach": ("Teach it my hand", "自分の手を教える"),
    "menu_demo": ("Watch the demo", "デモを見る"),
    "menu_stats": ("Statistics", "成績"),
    "menu_settings": ("Settings", "設定"),
    "menu_again": ("Play again", "もう一回"),
    "menu_back": ("Back to the menu", "メニューへ戻る"),
    "menu_language": ("Language: English", "言語：日本語"),
    "menu_pace": ("Drill pace: {}", "ドリルの速さ：{}"),
    "menu_sound": ("Sound: {}", "音：{}"),
    "menu_camera": ("Switch camera", "カメラを切り替える"),
    "menu_shipped": ("Use the shipped weights", "標準の重みに戻す"),
    "menu_taught": ("Use the taught weights", "教えた重みを使う"),
    "menu_forget": ("Delete my photos", "写真を削除する"),
    "menu_forget_sure": ("Choose again to delete", "もう一度選ぶと削除します"),
    "normal": ("normal", "ふつう"),
    "slow": ("slow", "ゆっくり"),
    "on": ("on", "あり"),
    "off": ("off", "なし"),
    "hold_to_start": ("Hold up a fist to start", "グーを出したままでスタート"),
    "hold_to_choose": ("Hold up a fist to choose", "グーを出したままで決定"),
    "hold_afresh": ("Open your hand, then make a fist to choose", "一度手を開いてから、グーで決定"),
    "hold_to_move": ("Hold scissors to move down the menu", "チョキを出したままで次の項目へ"),
    "hold_to_go_on": ("Hold up a fist to go on", "グーを出したままで再開"),
    "press_to_go_on": ("Press Space to go on", "Space で再開"),
    "keys_menu": ("Space choose   Up/Down move", "Space 決定   上下キー 移動"),
    "keys_play": ("M menu", "M メニュー"),
    "keys_throw": (
        "R rock   P paper   S scissors   M menu",
        "R グー   P パー   S チョキ   M メニュー",
    ),
    "keys_duel": (
        "Rock, paper, scissors: left 1 2 3, right 8 9 0   M menu",
        "グー・パー・チョキ：左 1 2 3、右 8 9 0   M メニュー",
    ),
    "keys_always": (
        "D debug   F full screen   C camera   L 日本語   Esc quit",
        "D デバッグ   F 全画面   C カメラ   L English   Esc 終了",
    ),
    # A round
    "saisho": ("Saisho", "さいしょ"),
    "wa": (" wa", "は"),
    "guu": (" guu", "グー"),
    "jan": ("Jan", "じゃん"),
    "ken": ("-ken", "けん"),
    "pon": ("-PON!", "ぽん！"),
    "aiko": ("Aiko", "あいこ"),
    "de": (" de", "で"),
    "sho": (" SHO!", "しょ！"),
    "win": ("You win!", "勝ち！"),
    "lose": ("You lose", "負け"),
    "draw": ("Draw", "あいこ"),
    "void": ("No score", "ノーカウント"),
    "duel_win": ("Left wins!", "左の勝ち！"),
    "duel_lose": ("Right wins!", "右の勝ち！"),
    "versus": ("{} against {}", "{} 対 {}"),
    "no_hand": (
        "No hand seen: hold it up in the picture",
        "手が見えません。画面の中に出してください",
    ),
    "hand_left": (
        "The hand left: keep it in the picture",
        "手が消えました。画面の中に残してください",
    ),
    "unclear": (
        "Unclear: turn the hand to the camera and the light",
        "形が不明です。手をカメラと光に向けてください",
    ),
    "moving": ("Hold the hand still after the throw", "出したあとは手を止めてください"),
    "too_slow": ("Time ran out", "時間切れです"),
    "camera": ("The camera dropped out", "カメラが途切れました"),
    "interrupted": ("The game was interrupted", "ゲームが中断されました"),
    "sealed": ("Already chosen. SHA-256 {}", "決定済み SHA-256 {}"),
    "unsealed": ("{} = SHA-256 of {}", "{} = SHA-256({})"),
    "robot_cheats": (
        "I cheat: I look at your hand first",
        "ズルをします：あなたの手を見てから出します",
    ),
    "robot_reacted": ("I cheated, in {} ms", "ズルしました（反応 {} ミリ秒）"),
    "duel_rows": (
        "Top: right. Bottom: left, and left's result",
        "上段：右　下段：左（印は左の結果）",
    ),
    "last_rounds": ("Last rounds", "最近の勝負"),
    "first_to": ("First to {}", "{}本先取"),
    "demo": ("Demo", "デモ"),
    "match_win": ("You take the match!", "あなたの優勝！"),
    "match_lose": ("The computer takes the match", "コンピューターの優勝"),
    "habit": ("{} {} {} times out of {}", "{0}{3}回中{2}回、{1}"),
    "after_win": ("After winning you", "勝ったあとは"),
    "after_lose": ("After losing you", "負けたあとは"),
    "after_draw": ("After a draw you", "あいこのあとは"),
    "after_any": ("You", ""),
    "habit_same": ("kept the same hand", "同じ手を出しました"),
    "habit_hand": ("played {}", "{}を出しました"),
    # The drill
    "ready": ("Ready…", "用意…"),
    "ask_win": ("WIN", "勝って！"),
    "ask_lose": ("LOSE", "負けて！"),
    "ask_draw": ("DRAW", "あいこに！"),
    "drill_how": (
        "See its hand, then win, lose or draw as asked",
        "相手の手を見て、指示どおりに出してください",
    ),
    "against": ("against {}", "相手は{}"),
    "correct": ("Right!", "正解！"),
    "incorrect": ("Not quite", "残念"),
    "answer_was": ("The answer was {}", "正解は{}"),
    "seconds": ("{:.2f} s", "{:.2f}秒"),
    "question": ("Question {} of {}", "第{}問（全{}問）"),
    "drill_score": ("{} of {} right", "{1}問中{0}問正解"),
    "drill_reaction": ("Mean reaction {:.2f} s", "平均反応 {:.2f}秒"),
    "drill_best": ("Best: {} right, {:.2f} s", "自己ベスト：{}問、{:.2f}秒"),
    "drill_new_best": ("A new personal best!", "自己ベスト更新！"),
    # Statistics
    "stats_none": (
        "Finish a match or a drill and it shows here",
        "対戦やドリルを終えるとここに表示されます",
    ),
    "stats_empty": ("None yet", "まだありません"),
    "stats_matches": ("Matches won: {} of {}", "対戦成績：{1}戦{0}勝"),
    "stats_rounds": ("Rounds won (up) and lost (down) in each", "各対戦の勝ち（上）と負け（下）"),
    "stats_throws": ("Your recent throws", "最近出した手"),
    "stats_drills": ("Right answers in each drill", "ドリルごとの正解数"),
    # Teaching
    "teach_intro": (
        "It takes {} photos and learns from them, in under two minutes.",
        "写真を{}枚撮って学習します。2分以内で終わります。",
    ),
    "teach_private": (
        "They stay on this computer until you delete them.",
        "写真は削除するまでこのパソコンだけに残ります。",
    ),
    "teach_start": ("Take the photos", "撮影を始める"),
    "teach_show": ("Fill the frame with: {}", "枠いっぱいに：{}"),
    "teach_turn": ("Turn it slowly, as you might throw it", "ゆっくり向きを変えてください"),
    "teach_learning": ("Learning your hand…", "学習中…"),
    "teach_before": ("Before: {} of {} read right", "学習前：{1}枚中{0}枚正解"),
    "teach_after": ("After: {} of {} read right", "学習後：{1}枚中{0}枚正解"),
    "teach_held_back": ("On photos that it did not learn from", "学習に使っていない写真で測定"),
    "teach_better": ("Better: now in use", "改善しました。新しい重みを使います"),
    "teach_no_better": ("No better: weights unchanged", "改善しなかったので変更しません"),
    "teach_again": (
        "The photos are kept. Try again, filling the frame.",
        "写真は残ります。枠いっぱいに手を入れてもう一度。",
    ),
    "teach_preparing": ("Finding your hand in the photos", "写真の中の手を探しています"),
    "teach_failed": ("Teaching stopped", "学習を中止しました"),
    "teach_needs_torch": (
        "Teaching needs torch. In Janken's folder, run:",
        "学習には torch が必要です。Janken のフォルダーで：",
    ),
    "using_shipped": ("The shipped weights are in use", "標準の重みを使っています"),
    "using_taught": ("The taught weights are in use", "教えた重みを使っています"),
    "photos_deleted": ("Your photos are deleted", "写真を削除しました"),
    # Faults
    "camera_opening": ("Opening the camera…", "カメラを起動しています…"),
    "camera_missing": ("No camera", "カメラがありません"),
    "camera_frozen": ("The camera has frozen", "カメラが止まりました"),
    "camera_black": ("The picture is black", "映像が真っ暗です"),
    "advice_opening": ("Some cameras take up to 20 seconds", "20秒ほどかかるカメラもあります"),
    "advice_missing": (
        "Still looking. Plug one in, or close the program that is using it.",
        "探しています。接続するか、使用中のアプリを閉じてください。",
    ),
    "advice_frozen": ("Reconnecting. The score is kept.", "再接続しています。得点はそのままです。"),
    "advice_black": (
        "Open the lens cover, or turn on a light",
        "レンズカバーを開けるか、明かりをつけてください",
    ),
    "advice_permission": (
        "Allow it in System Settings > Privacy & Security > Camera",
        "システム設定 > プライバシーとセキュリティ > カメラ で許可してください",
    ),
    "offer": (
        "K  play by keyboard      V  watch the demo",
        "K キーボードであそぶ      V デモを見る",
    ),
    "camera_chosen": ("Camera: {}", "カメラ：{}"),
    "camera_only": ("No camera to switch to", "切り替えられるカメラがありません"),
    "worker_failed": ("Janken can no longer see", "映像を処理できなくなりました"),
    "memory_damaged": (
        "Your history was damaged, and is set aside as {}",
        "壊れた記録を退避しました：{}",
    ),
    "memory_unwritable": ("Cannot save: {}", "保存できません：{}"),
    "memory_newer": (
        "From a newer Janken, so left untouched: {}",
        "新しい版の記録なので変更しません：{}",
    ),
    "taught_unusable": ("Using the shipped weights. {}", "標準の重みを使います。{}"),
}


def system_language() -> str:
    preferred = [locale["language"] for locale in pygame.system.get_pref_locales()]
    names = [os.environ.get("LC_ALL"), os.environ.get("LC_MESSAGES"), *preferred, "en"]
    return "ja" if next(filter(None, names)).startswith("ja") else "en"


def say(language: str, key: str, *values: object) -> str:
    return WORDS[key][LANGUAGES.index(language)].format(*values)
