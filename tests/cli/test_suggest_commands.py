def test_continue_prints_what_to_append(ownhand, me):
    result = ownhand("continue --profile me --seed 0", "the bus was late and\n")
    assert result.code == 0 and result.out.startswith(" ") and result.out.count("\n") == 1
    assert "sentence, paragraph" in ownhand("continue --length novel", "It is").err


def test_lists_are_changed_printed_and_obeyed(ownhand, me):
    assert ownhand("lists --profile me --keep 'wee bit' --never much").out == (
        "keep: wee bit\nnever: much\n"
    )
    assert " much" not in ownhand("suggest --profile me", "thank you so").out
    assert ownhand("lists --profile me --keep MUCH --remove 'wee bit'").out == "keep: MUCH\n"
    refused = ownhand("lists --profile me --never lol --remove other")
    assert refused.code == 1 and "neither list" in refused.err
    assert ownhand("lists --profile me").out == "keep: MUCH\n"


def test_a_blend_needs_two_profiles_and_a_share(ownhand, me):
    assert "--profile" in ownhand("suggest --blend me", "It is").err
    assert "weight" in ownhand("suggest --profile me --blend me --weight 2", "It is").err
