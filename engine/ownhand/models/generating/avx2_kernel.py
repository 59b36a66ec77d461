"""The 8-bit product for processors with AVX2 and no dot-product instruction, as LLVM's IR.

Runtimes widen each pair of products to 32 bits at once, which takes a second multiplication. Here
32 products are first summed in 16 bits: a *lane*. A row is scaled so that no lane is longer than a
given norm, so by Cauchy-Schwarz no sum can overflow, and the product is exact.

A lane takes its values from 16 places far apart in the row. A run of large values is then shared
among the lanes, and does not make the whole row coarser.
"""

from collections.abc import Iterable

STEPS, COLUMNS = 16, 16
"""A block is 16 steps of four inputs, which make two lanes. A tile is 16 outputs."""
BLOCK = 4 * STEPS
_MOST_ROWS = 4
_HALVES = range(2)

_DECLARATIONS = """
declare <16 x i16> @llvm.x86.avx2.pmadd.ub.sw(<32 x i8>, <32 x i8>)
declare <8 x i32> @llvm.x86.avx2.pmadd.wd(<16 x i16>, <16 x i16>)
declare <4 x i32> @llvm.x86.sse2.cvtps2dq(<4 x float>)
declare <4 x float> @llvm.x86.sse.max.ps(<4 x float>, <4 x float>)
declare float @llvm.vector.reduce.fmax.v4f32(<4 x float>)
declare float @llvm.sqrt.f32(float)
"""


def source(width: int, turn: int) -> str:
    """`narrow` and `multiply`, for rows of `width` inputs that are turned `turn` at a time."""
    tiles = (_tile(width, rows) for rows in range(1, _MOST_ROWS + 1))
    return "\n".join([_DECLARATIONS, _turn(width, turn), _narrow(width), *tiles, _multiply(width)])


def _lines(lines: Iterable[str]) -> str:
    return "\n".join(lines)


def _splat(name: str, value: str, kind: str, size: int) -> str:
    vector = f"<{size} x {kind}>"
    return f"""
    %{name}.0 = insertelement {vector} poison, {kind} {value}, i32 0
    %{name} = shufflevector {vector} %{name}.0, {vector} poison, <{size} x i32> zeroinitializer"""


def _turn(width: int, size: int) -> str:
    """The fast Walsh-Hadamard transform."""
    vector, stages = f"<{size} x float>", size.bit_length() - 1

    def butterfly(stage: int) -> str:
        partners = ", ".join(f"i32 {at ^ (1 << stage)}" for at in range(size))
        picks = ", ".join(f"i32 {at + size * (at >> stage & 1)}" for at in range(size))
        return f"""
    %p{stage} = shufflevector {vector} %v{stage}, {vector} poison, <{size} x i32> <{partners}>
    %s{stage} = fadd {vector} %p{stage}, %v{stage}
    %d{stage} = fsub {vector} %p{stage}, %v{stage}
    %v{stage + 1} = shufflevector {vector} %s{stage}, {vector} %d{stage}, <{size} x i32> <{picks}>
    """

    return f"""
define internal void @turn(ptr %row, ptr %signs, ptr %turned) {{
entry:
    br label %loop
loop:
    %at = phi i64 [0, %entry], [%next, %loop]
    %from = getelementptr float, ptr %row, i64 %at
    %values = load {vector}, ptr %from, align 4
    %sign = load {vector}, ptr %signs, align 4
    %v0 = fmul {vector} %values, %sign
    {_lines(map(butterfly, range(stages)))}
    %to = getelementptr float, ptr %turned, i64 %at
    store {vector} %v{stages}, ptr %to, align 4
    %next = add i64 %at, {size}
    %more = icmp ult i64 %next, {width}
    br i1 %more, label %loop, label %done
done:
    ret void
}}"""


def _narrow(width: int) -> str:
    """Turns each row, finds its scale, and writes its codes block by block.

    `top` and `norm` are one over the squares of the largest code and of the longest lane.
    """
    stride, four = width // STEPS, "<4 x float>"

    def load(name: str, at: str, step: int) -> str:
        return f"""
    %{name}.at{step} = getelementptr float, ptr {at}, i64 {step * stride}
    %{name}{step} = load {four}, ptr %{name}.at{step}, align 4"""

    def measure(step: int) -> str:
        return f"""{load("m", "%measured", step)}
    %square{step} = fmul {four} %m{step}, %m{step}
    %sum{step + 1} = fadd {four} %sum{step}, %square{step}
    %most{step + 1} = call {four} @llvm.x86.sse.max.ps({four} %most{step}, {four} %square{step})"""

    def write(step: int) -> str:
        return f"""{load("w", "%written", step)}
    %scaled{step} = fmul {four} %w{step}, %inverses
    %whole{step} = call <4 x i32> @llvm.x86.sse2.cvtps2dq({four} %scaled{step})
    %byte{step} = trunc <4 x i32> %whole{step} to <4 x i8>
    %code{step} = add <4 x i8> %byte{step}, %zeros
    %to{step} = getelementptr i8, ptr %block, i64 {4 * step}
    store <4 x i8> %code{step}, ptr %to{step}, align 1"""

    return f"""
define void @narrow(ptr %rows, i64 %count, ptr %signs, float %top, float %norm, i8 %zero,
                    ptr %turned, ptr %codes, ptr %scales) {{
entry:
    {_splat("tops", "%top", "float", 4)}
    {_splat("norms", "%norm", "float", 4)}
    {_splat("zeros", "%zero", "i8", 4)}
    br label %each_row
each_row:
    %number = phi i64 [0, %entry], [%next_row, %row_done]
    %row = getelementptr [{width} x float], ptr %rows, i64 %number
    call void @turn(ptr %row, ptr %signs, ptr %turned)
    br label %measure
measure:
    %i = phi i64 [0, %each_row], [%next_i, %measure]
    %need = phi {four} [splat (float 0x3AF0000000000000), %each_row], [%needed, %measure]
    %measured = getelementptr float, ptr %turned, i64 %i
    %sum0 = bitcast {four} zeroinitializer to {four}
    %most0 = bitcast {four} zeroinitializer to {four}
    {_lines(map(measure, range(STEPS)))}
    %pair = shufflevector {four} %sum{STEPS}, {four} poison, <4 x i32> <i32 1, i32 0, i32 3, i32 2>
    %lanes = fadd {four} %sum{STEPS}, %pair
    %by_norm = fmul {four} %lanes, %norms
    %by_top = fmul {four} %most{STEPS}, %tops
    %by_both = call {four} @llvm.x86.sse.max.ps({four} %by_norm, {four} %by_top)
    %needed = call {four} @llvm.x86.sse.max.ps({four} %need, {four} %by_both)
    %next_i = add i64 %i, 4
    %more_i = icmp ult i64 %next_i, {stride}
    br i1 %more_i, label %measure, label %scale_row
scale_row:
    %squared = call float @llvm.vector.reduce.fmax.v4f32({four} %needed)
    %scale = call float @llvm.sqrt.f32(float %squared)
    %scale_at = getelementptr float, ptr %scales, i64 %number
    store float %scale, ptr %scale_at
    %inverse = fdiv float 1.0, %scale
    {_splat("inverses", "%inverse", "float", 4)}
    br label %write
write:
    %j = phi i64 [0, %scale_row], [%next_j, %write]
    %written = getelementptr float, ptr %turned, i64 %j
    %block = getelementptr [{stride} x [{STEPS} x i8]], ptr %codes, i64 %number, i64 %j
    {_lines(map(write, range(STEPS)))}
    %next_j = add i64 %j, 4
    %more_j = icmp ult i64 %next_j, {stride}
    br i1 %more_j, label %write, label %row_done
row_done:
    %next_row = add i64 %number, 1
    %more_rows = icmp ult i64 %next_row, %count
    br i1 %more_rows, label %each_row, label %done
done:
    ret void
}}"""


def _tile(width: int, count: int) -> str:
    """`count` rows times one tile. The lanes start from what cancels the inputs' zero point."""
    cells = [(row, half, f"{row}.{half}") for row in range(count) for half in _HALVES]
    lanes, wide, real = "<16 x i16>", "<8 x i32>", "<8 x float>"
    starts = _lines(
        f"""
    %start.at{half} = getelementptr i8, ptr %weights, i64 {32 * half}
    %start{half} = load {lanes}, ptr %start.at{half}, align 1"""
        for half in _HALVES
    )
    weights = _lines(
        f"""
    %w.at{half} = getelementptr [16 x i8], ptr %step_weights, i64 {4 + 2 * half}
    %w{half} = load <32 x i8>, ptr %w.at{half}, align 1"""
        for half in _HALVES
    )
    inputs = _lines(
        f"""
    %x.at{row} = getelementptr [{width} x i8], ptr %step_inputs, i64 {row}
    %x.one{row} = load i32, ptr %x.at{row}, align 1
    {_splat(f"x.all{row}", f"%x.one{row}", "i32", 8)}
    %x{row} = bitcast {wide} %x.all{row} to <32 x i8>"""
        for row in range(count)
    )
    lanes_so_far = _lines(
        f"%lane{cell} = phi {lanes} [%start{half}, %block], [%summed{cell}, %step]"
        for _, half, cell in cells
    )
    products = _lines(
        f"""
    %pairs{cell} = call {lanes} @llvm.x86.avx2.pmadd.ub.sw(<32 x i8> %x{row}, <32 x i8> %w{half})
    %summed{cell} = add {lanes} %lane{cell}, %pairs{cell}"""
        for row, half, cell in cells
    )
    totals_so_far = _lines(
        f"%total{cell} = phi {wide} [zeroinitializer, %entry], [%added{cell}, %widen]"
        for *_, cell in cells
    )
    widened = _lines(
        f"""
    %wide{cell} = call {wide} @llvm.x86.avx2.pmadd.wd({lanes} %summed{cell}, {lanes} splat (i16 1))
    %added{cell} = add {wide} %total{cell}, %wide{cell}"""
        for *_, cell in cells
    )
    stored = _lines(
        f"""
    %own.at{cell} = getelementptr float, ptr %row_scales, i64 {row}
    %own{cell} = load float, ptr %own.at{cell}
    {_splat(f"owns{cell}", f"%own{cell}", "float", 8)}
    %column.at{cell} = getelementptr float, ptr %tile_scales, i64 {8 * half}
    %column{cell} = load {real}, ptr %column.at{cell}, align 4
    %real{cell} = sitofp {wide} %added{cell} to {real}
    %by_row{cell} = fmul {real} %real{cell}, %owns{cell}
    %result{cell} = fmul {real} %by_row{cell}, %column{cell}
    %down{cell} = mul i64 %outputs, {row}
    %place{cell} = add i64 %down{cell}, {8 * half}
    %to{cell} = getelementptr float, ptr %results, i64 %place{cell}
    store {real} %result{cell}, ptr %to{cell}, align 4"""
        for row, half, cell in cells
    )
    return f"""
define internal void @tile{count}(ptr %codes, ptr %row_scales, ptr %tile, ptr %tile_scales,
                                  ptr %results, i64 %outputs) {{
entry:
    br label %block
block:
    %at = phi i64 [0, %entry], [%next, %widen]
    {totals_so_far}
    %inputs = getelementptr i8, ptr %codes, i64 %at
    %weights = getelementptr [{STEPS + 1} x i8], ptr %tile, i64 %at
    {starts}
    br label %step
step:
    %i = phi i64 [0, %block], [%next_i, %step]
    {lanes_so_far}
    %step_inputs = getelementptr i8, ptr %inputs, i64 %i
    %step_weights = getelementptr [{COLUMNS} x i8], ptr %weights, i64 %i
    {weights}
    {inputs}
    {products}
    %next_i = add i64 %i, 4
    %more_i = icmp ult i64 %next_i, {BLOCK}
    br i1 %more_i, label %step, label %widen
widen:
    {widened}
    %next = add i64 %at, {BLOCK}
    %more = icmp ult i64 %next, {width}
    br i1 %more, label %block, label %store
store:
    {stored}
    ret void
}}"""


def _multiply(width: int) -> str:
    """Tiles `first` to `end`. Each stays in the cache while all the rows pass by."""
    arguments = "ptr %own, ptr %own_scales, ptr %tile, ptr %tile_scales, ptr %to, i64 %outputs"
    cases = " ".join(f"i64 {count}, label %rows{count}" for count in range(1, _MOST_ROWS))
    calls = _lines(
        f"rows{count}:\n call void @tile{count}({arguments})\n br label %rows_done"
        for count in range(1, _MOST_ROWS + 1)
    )
    return f"""
define void @multiply(ptr %codes, ptr %row_scales, i64 %count, ptr %tiles, ptr %scales,
                      i64 %first, i64 %end, ptr %results, i64 %outputs) {{
entry:
    br label %each_tile
each_tile:
    %number = phi i64 [%first, %entry], [%next_tile, %tile_done]
    %tile = getelementptr [{width * (STEPS + 1)} x i8], ptr %tiles, i64 %number
    %tile_scales = getelementptr [{COLUMNS} x float], ptr %scales, i64 %number
    %columns = getelementptr [{COLUMNS} x float], ptr %results, i64 %number
    br label %each_group
each_group:
    %row = phi i64 [0, %each_tile], [%next_row, %rows_done]
    %own = getelementptr [{width} x i8], ptr %codes, i64 %row
    %own_scales = getelementptr float, ptr %row_scales, i64 %row
    %down = mul i64 %row, %outputs
    %to = getelementptr float, ptr %columns, i64 %down
    %left = sub i64 %count, %row
    switch i64 %left, label %rows{_MOST_ROWS} [{cases}]
{calls}
rows_done:
    %next_row = add i64 %row, {_MOST_ROWS}
    %more_rows = icmp ult i64 %next_row, %count
    br i1 %more_rows, label %each_group, label %tile_done
tile_done:
    %next_tile = add i64 %number, 1
    %more_tiles = icmp ult i64 %next_tile, %end
    br i1 %more_tiles, label %each_tile, label %done
done:
    ret void
}}"""
