from tests.kit import check, edit, play

HALL = """
    [vars]
    gold = 5
    old = 1
    lamp = 1
    [item.rope]
    [hero.h]
    items = "rope"
    [scene.start.choice]
    take = { text = "Take", once = true, do = "gold += 1" }
    down = { text = "Down", call = "cellar" }
    [scene.cellar.choice]
    dig = { text = "Dig", do = "gold += 10" }
    up = { text = "Up", return = true }
"""


def test_a_choice_added_above_a_spent_one_changes_nothing_else():
    player = play(HALL).types("take")
    edit(player.path, "take = ", 'sing = { text = "Sing" }\ntake = ')
    player = player.resumed()
    assert player.ids == ["sing", "down"]
    assert player.types("down").scene == "cellar"


def test_variables_added_removed_or_retyped():
    player = play(HALL).types("take")
    edit(player.path, "old = 1\nlamp = 1", "torches = 3\nlamp = true")
    player = player.resumed()
    assert player.vars == {"gold": 6, "torches": 3, "lamp": True}
    assert "lamp" in player.text
    assert "lamp" not in player.types("down").resumed().text


def test_an_item_that_was_deleted_is_dropped_with_a_notice():
    player = play(HALL)
    edit(player.path, '[item.rope]\n[hero.h]\nitems = "rope"', "[hero.h]")
    player = player.resumed()
    assert (player.hero["items"], '"rope"' in player.text) == ([], True)


def test_after_a_scene_is_deleted_play_goes_on_where_it_still_fits_and_the_history_is_kept():
    player = play(HALL).types("take", "down", "dig", "dig")
    edit(player.path, "cellar", "attic")
    back = player.resumed()
    assert (back.scene, back.vars["gold"], '"cellar"' in back.text) == ("start", 6, True)
    assert back.types("down").resumed().scene == "attic"
    edit(player.path, "attic", "cellar")
    assert player.resumed(slot="main-1").vars["gold"] == 26


def test_merely_opening_a_save_under_a_bad_edit_harms_nothing():
    player = play(HALL).types("down", "dig")
    edit(player.path, "cellar", "attic")
    player.resumed()
    edit(player.path, "attic", "cellar")
    assert player.resumed().state == player.state


def test_a_difficulty_changed_under_an_open_bargain_goes_back_to_the_choices():
    player = check('skill = "lore", difficulty = 14', [6, 6]).types("try")
    edit(player.path, "difficulty = 14", "difficulty = 13")
    player = player.resumed()
    assert (player.prompt, "has been changed" in player.text) == ("choice", True)
    assert "1 short" in player.types("try").resumed().text


def test_rewording_leaves_an_open_bargain_open():
    player = check('skill = "lore", difficulty = 14', [6, 6], choice='say = "Teh end"').types("try")
    edit(player.path, "Teh", "The")
    assert player.resumed().prompt == "bargain"


def test_saves_follow_renamed_scenes_choices_items_variables_and_heroes_even_inside_a_call():
    player = play(HALL).types("take", "down")
    for old, new in (
        ("[vars]\ngold", 'was_vars = { coins = "gold" }\n[vars]\ncoins'),
        ("gold +=", "coins +="),
        (
            '[item.rope]\n[hero.h]\nitems = "rope"',
            '[item.cord]\nwas = "rope"\n[hero.g]\nname = "H"\nwas = "h"\nitems = "cord"',
        ),
        ("take = {", 'grab = { was = "take",'),
        ('"cellar"', '"vault"'),
        ("[scene.cellar.choice]", '[scene.vault]\nwas = "cellar"\n[scene.vault.choice]'),
        ('start = "start"', 'start = "hall"'),
        (
            "[scene.start.choice]",
            '[scene.hall]\nwas = "start"\ntext = "{visits(\'vault\')}"\n[scene.hall.choice]',
        ),
    ):
        edit(player.path, old, new)
    player = player.resumed()
    assert (player.scene, player.vars["coins"], player.hero["items"]) == ("vault", 6, ["cord"])
    assert player.text == "Test, resumed at turn 2."
    assert (player.types("dig").resumed().types("up").ids, player.resumed().types("look").text) == (
        ["down"],
        "1",
    )
    assert player.resumed().types("undo", "undo", "undo", "undo").ids == ["grab", "down"]


def test_an_old_id_can_be_used_again_after_a_rename():
    player = play(HALL).types("down")
    edit(
        player.path,
        "[scene.cellar.choice]",
        '[scene.cellar.choice.new]\ntext = "New"\n[scene.vault]\nwas = "cellar"\n[scene.vault.choice]',
    )
    player = player.resumed()
    assert player.scene == "vault"
    assert player.types("up", "down").resumed().scene == "cellar"


def test_a_changed_hero_or_house_rule_is_followed_and_told():
    player = check(
        'skill = "lore", difficulty = 14',
        hero="coin = 5\neffort = 6\nskills.lore = 1",
        effects={"pay": ["hero.coin -= 1"]},
    ).types("pay")
    edit(
        player.path,
        "coin = 5\neffort = 6\nskills.lore = 1",
        'coin = 9\nskills.lore = 3\nitems = "bow"\n[house_rules]\neffort.most = 4',
    )
    player = player.resumed()
    assert ("Lore is now 3" in player.text, "effort.most is 4" in player.text) == (True, True)
    assert (player.hero["coin"], player.hero["effort"], player.hero["items"]) == (4, 4, ["bow"])
    player = player.types("pay").resumed()
    assert ("changed" in player.text, "Lore +3" in player.option("try")["note"]) == (False, True)


def test_when_the_last_open_choice_is_removed_play_goes_back_to_where_it_can_go_on():
    player = play(HALL).types("take")
    edit(player.path, 'down = { text = "Down", call = "cellar" }', "")
    assert player.resumed().ids == ["take"]
